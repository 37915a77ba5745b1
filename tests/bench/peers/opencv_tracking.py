"""Times OpenCV's usual way to find people (MOG2, opening, closing, connected components) on the raw grey film named on
stdin. Reading the film is not timed, and linking the blobs into tracks is left out."""
import json
import sys
import time

import cv2
import numpy as np

cv2.setNumThreads(1)
job = json.load(sys.stdin)
frames = np.fromfile(job["path"], np.uint8).reshape(-1, job["height"], job["width"])
subtractor = cv2.createBackgroundSubtractorMOG2()
speck, hole = np.ones((3, 3), np.uint8), np.ones((7, 7), np.uint8)

began = time.process_time()
for frame in frames:
    # MOG2 marks shadows with 127.
    _, mask = cv2.threshold(subtractor.apply(frame), 200, 255, cv2.THRESH_BINARY)
    mask = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_OPEN, speck), cv2.MORPH_CLOSE, hole)
    cv2.connectedComponentsWithStats(mask)
print(json.dumps({"seconds": time.process_time() - began, "version": cv2.__version__}))
