"""Drawing: a canvas of boxes and text, and the parts that screens are made of."""
