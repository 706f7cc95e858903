shape: {size: [36, 36], radius: 4, color: "#78b4dc"}
children:
  - {transform: {}, shape: {size: [3, 36]}}
  - {transform: {}, shape: {size: [36, 3]}}
