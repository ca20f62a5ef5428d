"""What a user would write in Python for a whole flow: read, split, scale, train and score.

Usage: script.py PEER CASE FILE. Polars reads, since it starts and parses faster than pandas.
"""

import sys

import numpy as np
import polars as pl
from cases import FLOWS, Data
from peers import PEERS

peer, name, file = sys.argv[1:]
case = FLOWS[name]
table = pl.read_csv(file, infer_schema_length=10_000)
label = table[:, -1]
classes = 0 if name == "wine" else label.n_unique()
y = (label.rank("dense") - 1 if classes else label).to_numpy()
order = np.random.default_rng(0).permutation(len(y))
x = table[:, :-1].cast(pl.Float32).to_numpy(order="c")
data = Data(x[order], y[order], classes, test_rows=len(y) // 5)
train_x, train_y, test_x, test_y = data.for_peers()
_, predict = PEERS[peer](case, train_x, train_y)()
for rows, labels in ((train_x, train_y), (test_x, test_y)):
    predictions = np.asarray(predict(rows))
    if classes:
        print((predictions == labels).mean())
    else:
        print(1 - ((predictions - labels) ** 2).mean() / labels.var())
