"""Each operator's job, with the scikit-learn call that does the same work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import loguniform
from sklearn import inspection, model_selection
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from study import Study

VARIED = ["x0", "x1", "x2", "x3"]
RATES = {"learn.learningRate": {"min": 1e-4, "max": 1e-1, "log": True}}
PEER_RATES = {"learn__learning_rate_init": loguniform(1e-4, 1e-1)}
SEARCH = {"cv": 3, "scoring": "neg_log_loss", "random_state": 0}
LAYERS = [(25,), (50,), (50, 10), (100, 50)]
PENALTIES = [1e-4, 1e-2, 1, 10]
MAP_SIDE = 100


@dataclass(frozen=True)
class Job:
    name: str
    operator: str
    settings: dict[str, Any]
    twin: Callable[[Study, int], Any] | None = None
    """Takes the study, and the number of processes."""
    processes: tuple[int, ...] = (1,)
    """The twin is timed with each of these, and the fastest counts. -1 is one for each core."""


def grid(study: Study, processes: int) -> Any:
    space = {"learn__regressor__hidden_layer_sizes": LAYERS, "learn__regressor__alpha": PENALTIES}
    return model_selection.GridSearchCV(
        study.pipeline(),
        space,
        cv=model_selection.KFold(3, shuffle=True, random_state=0),
        scoring="neg_root_mean_squared_error",
        n_jobs=processes,
    ).fit(*study.train)


def cross_validate(study: Study, processes: int) -> Any:
    return model_selection.cross_val_predict(
        study.pipeline(), *study.train, cv=5, method="predict_proba", n_jobs=processes
    )


def random_search(study: Study, processes: int) -> Any:
    return model_selection.RandomizedSearchCV(
        study.pipeline(), PEER_RATES, n_iter=4, n_jobs=processes, **SEARCH
    ).fit(*study.train)


def halving(study: Study, processes: int) -> Any:
    return model_selection.HalvingRandomSearchCV(
        study.pipeline(),
        PEER_RATES,
        n_candidates=9,
        min_resources="exhaust",
        return_train_score=False,
        n_jobs=processes,
        **SEARCH,
    ).fit(*study.train)


def threshold(study: Study, processes: int) -> Any:
    return model_selection.TunedThresholdClassifierCV(
        study.pipeline(), scoring="f1", cv=5, n_jobs=processes
    ).fit(*study.train)


def permutation(study: Study, processes: int) -> Any:
    return inspection.permutation_importance(
        study.model, *study.test, scoring="neg_log_loss", n_repeats=5, n_jobs=processes
    )


def partial_dependence(study: Study, _processes: int) -> Any:
    return [
        inspection.partial_dependence(study.model, study.test[0], [column], grid_resolution=20)
        for column in VARIED
    ]


def boundary(study: Study, _processes: int) -> Any:
    """What DecisionBoundaryDisplay computes, without the drawing."""
    typical = study.train[0].head(2_000).median()
    plane = pd.DataFrame(np.tile(typical, (MAP_SIDE**2, 1)), columns=typical.index)
    x, y = np.meshgrid(*[np.linspace(-3, 3, MAP_SIDE)] * 2)
    return study.model.predict_proba(plane.assign(x0=x.ravel(), x1=y.ravel()))


def predict(study: Study, _processes: int) -> Any:
    return study.model.predict_proba(study.frame[study.train[0].columns])


EVERY_ROW = {"maxRows": 1_000_000}
BOTH = (1, -1)

GRID = Job("grid", "tune", {"space": {"learn.hidden": LAYERS, "learn.l2": PENALTIES}}, grid, (-1,))

JOBS = [
    Job("cross-validate", "cross-validate", {}, cross_validate, BOTH),
    Job(
        "tune, random",
        "tune",
        {"search": "random", "space": RATES, "trials": 4},
        random_search,
        BOTH,
    ),
    Job(
        "tune, Hyperband",
        "tune",
        {"search": "hyperband", "space": RATES, "trials": 9},
        halving,
        BOTH,
    ),
    Job("threshold", "threshold", {}, threshold, BOTH),
    Job("importance, permutation", "importance", EVERY_ROW, permutation, BOTH),
    Job("importance, gradient", "importance", {"method": "gradient", **EVERY_ROW}),
    Job(
        "partial-dependence",
        "partial-dependence",
        {"columns": VARIED, **EVERY_ROW},
        partial_dependence,
    ),
    Job("decision-boundary", "decision-boundary", {"x": "x0", "y": "x1"}, boundary),
    Job("what-if", "what-if", {}),
    Job("predict", "predict", {}, predict),
]
