"""Times scikit-learn's BernoulliNB on a ready binary matrix, for bayes.ts."""

import json
import sys
import time

import numpy as np
import sklearn
from scipy.sparse import csr_matrix
from sklearn.naive_bayes import BernoulliNB

with open(sys.argv[1]) as file:
    request = json.load(file)

matrix = csr_matrix((np.ones(len(request["terms"])), request["terms"], request["offsets"]))
train = np.array(request["train"])
matrix = matrix[:, np.unique(matrix[train].indices)]
matrix.sort_indices()

# Its fastest setting: no thresholding of the matrix, and no search for NaN.
sklearn.set_config(assume_finite=True)
model = BernoulliNB(binarize=None).fit(matrix[train], np.array(request["positive"])[train])

seconds = []
for _ in range(request["rounds"]):
    start = time.process_time()
    for _ in range(request["repeats"]):
        points = model.predict_joint_log_proba(matrix)
    seconds.append((time.process_time() - start) / request["repeats"])

with open(sys.argv[2], "w") as file:
    reply = {"version": sklearn.__version__, "seconds": seconds}
    json.dump({**reply, "points": points[:, ::-1].ravel().tolist()}, file)
