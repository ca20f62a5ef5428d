"""The flow of scale.py in Polars and scikit-learn, with as much memory as it wants."""

import resource
import sys
from pathlib import Path

import numpy as np
import polars as pl
import polars.selectors as cs
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

file = Path(sys.argv[1])
table = pl.read_csv(file)
sold = (table["sold"] == "yes").to_numpy()
train, test = train_test_split(np.arange(len(sold)), test_size=0.2, stratify=sold, random_state=0)

numbers = table.select(cs.numeric() - cs.by_name("id", "customer")).columns
training = table.select(numbers)[train]
means = training.mean().row(0, named=True)
table = table.with_columns(
    (pl.col(name).fill_null(means[name]) - means[name]) / training[name].std() for name in numbers
)
inputs = table.select(*numbers, "city").to_dummies("city").cast(pl.Float32).to_numpy(order="c")

model = MLPClassifier(max_iter=1, random_state=0).fit(inputs[train], sold[train])
probability = model.predict_proba(inputs)[:, 1]
for rows in (train, test):
    accuracy = accuracy_score(sold[rows], probability[rows] > 0.5)
    log_loss(sold[rows], probability[rows])
    roc_auc_score(sold[rows], probability[rows])

table.with_columns(
    prediction=pl.when(pl.lit(probability) > 0.5).then(pl.lit("yes")).otherwise(pl.lit("no")),
    confidence=np.maximum(probability, 1 - probability),
    probability_no=1 - probability,
    probability_yes=probability,
).write_csv(file.with_name("scored.csv"))
gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
print(f"accuracy {accuracy:.4f}, {gigabytes:.1f} GB of memory")
