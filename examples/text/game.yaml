# A game with no C. Resize its window: the text is rasterised again, and stays crisp.
name: Text
window: {title: Text, size: [960, 540], logical: [960, 540], clear: "#181c28"}
scene: scene.yaml
# Chinese comes from an installed font. To ship one, copy it into this folder and name it here:
# text: {fallbacks: [wqy-microhei.ttc]}
