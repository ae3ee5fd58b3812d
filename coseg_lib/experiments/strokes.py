"""The strokes with which hints are scored.

They are model-labelled: six on the first photograph of each group, drawn once, before any scoring.
"""

from coseg_lib.hints import GREEN, RED

STROKES = {
    "soccer_red": [
        (GREEN, [165, 42, 150, 75, 130, 110, 135, 180, 185, 208, 280, 238]),
        (GREEN, [470, 30, 455, 90, 455, 180, 450, 240, 440, 290, 480, 322]),
        (RED, [355, 45, 350, 95, 345, 200, 308, 245, 293, 300]),
        (RED, [32, 152, 30, 190, 80, 190, 85, 215]),
        (RED, [220, 180, 220, 250]),
        (RED, [402, 222, 412, 232]),
    ],
    "soccer_white": [
        (GREEN, [133, 108, 135, 160, 130, 235, 150, 270, 115, 290]),
        (GREEN, [345, 115, 355, 170, 360, 230, 320, 258, 300, 300]),
        (RED, [455, 65, 460, 120, 455, 200, 437, 245, 435, 295]),
        (RED, [168, 62, 166, 110, 178, 135]),
        (RED, [68, 100, 62, 150, 62, 215, 48, 255]),
        (RED, [150, 20, 168, 30]),
    ],
}
