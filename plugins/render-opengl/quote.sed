# Turns each line of a shader into a C string.
s/[\\"]/\\&/g
s/.*/"&\\n"/
