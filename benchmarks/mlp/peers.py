"""The same training in scikit-learn, PyTorch and JAX. Each imports its library when it is asked.

A peer takes a case and its rows, and gives a function that trains a new network. That function
returns the mean loss of the last epoch, and a function that predicts classes.
"""

import warnings
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from cases import L2, LEARNING_RATE, Array, Case

Fit = Callable[[], tuple[float, Callable[[Array], Array]]]


def shapes(case: Case, x: Array, y: Array) -> list[tuple[int, int]]:
    return list(pairwise([x.shape[1], *case.hidden, int(y.max()) + 1]))


def scikit_learn(case: Case, x: Array, y: Array) -> Fit:
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    warnings.simplefilter("ignore")

    def fit() -> tuple[float, Callable[[Array], Array]]:
        model = (MLPRegressor if y.dtype.kind == "f" else MLPClassifier)(
            hidden_layer_sizes=case.hidden,
            activation=case.activation,
            solver=case.solver,
            batch_size=case.batch or "auto",
            max_iter=case.epochs,
            tol=case.tolerance,
            random_state=0,
        )
        return float(model.fit(x, y).loss_), model.predict

    return fit


def pytorch(case: Case, x: Array, y: Array) -> Fit:
    import torch
    from torch import nn

    torch.set_flush_denormal(True)
    inputs, labels = torch.from_numpy(x), torch.from_numpy(y).long()

    def network() -> Any:
        layers = []
        for fan_in, fan_out in shapes(case, x, y):
            linear = nn.Linear(fan_in, fan_out)
            nn.init.xavier_uniform_(linear.weight)
            norm = [nn.BatchNorm1d(fan_out)] if case.batch_norm else []
            layers += [linear, *norm, nn.Tanh() if case.activation == "tanh" else nn.ReLU()]
        return nn.Sequential(*layers[: -2 if case.batch_norm else -1])

    def fit() -> tuple[float, Callable[[Array], Array]]:
        torch.manual_seed(0)
        model = network()
        decay = L2 / case.batch
        adam = torch.optim.Adam(model.parameters(), LEARNING_RATE, weight_decay=decay, fused=True)
        for _ in range(case.epochs):
            total = 0.0
            for rows in torch.split(torch.randperm(len(y)), case.batch):
                loss: Any = nn.functional.cross_entropy(model(inputs[rows]), labels[rows])
                adam.zero_grad()
                loss.backward()
                adam.step()
                total += loss.item() * len(rows)
        return total / len(y), lambda rows: model.eval()(torch.from_numpy(rows)).argmax(1).numpy()

    return fit


def jax_scan(case: Case, x: Array, y: Array) -> Fit:
    """One compiled call an epoch. It drops the last, short batch, and keeps no running means."""
    import jax
    import jax.numpy as jnp

    activation = jnp.tanh if case.activation == "tanh" else jax.nn.relu
    inputs, labels = jnp.asarray(x), jnp.asarray(y)

    def first_layers(random: Any) -> list[dict[str, Array]]:
        layers = []
        for fan_in, fan_out in shapes(case, x, y):
            bound = (6 / (fan_in + fan_out)) ** 0.5
            layer = {"w": random.uniform(-bound, bound, (fan_in, fan_out)), "b": np.zeros(fan_out)}
            if case.batch_norm:
                layer |= {"gain": np.ones(fan_out), "shift": np.zeros(fan_out)}
            layers.append({name: jnp.asarray(cells, "float32") for name, cells in layer.items()})
        return layers

    def forward(layers: Any, rows: Array) -> Array:
        for layer in layers[:-1]:
            rows = rows @ layer["w"] + layer["b"]
            if case.batch_norm:
                rows = (rows - rows.mean(0)) * jax.lax.rsqrt(rows.var(0) + 1e-5)
                rows = rows * layer["gain"] + layer["shift"]
            rows = activation(rows)
        return rows @ layers[-1]["w"] + layers[-1]["b"]

    def loss_of(layers: Any, rows: Array, wanted: Array) -> Array:
        logs = jax.nn.log_softmax(forward(layers, rows))
        return -jnp.take_along_axis(logs, wanted[:, None], 1).mean()

    @jax.jit
    def epoch(state: Any, batches: Array, inputs: Array, labels: Array) -> Any:
        def step(state: Any, rows: Array) -> Any:
            layers, means, squares, steps = state
            loss, slopes = jax.value_and_grad(loss_of)(layers, inputs[rows], labels[rows])
            slopes = jax.tree.map(lambda g, w: g + L2 / case.batch * w, slopes, layers)
            means = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, means, slopes)
            squares = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, squares, slopes)
            rate = LEARNING_RATE * jnp.sqrt(1 - 0.999**steps) / (1 - 0.9**steps)
            layers = jax.tree.map(
                lambda w, m, v: w - rate * m / (jnp.sqrt(v) + 1e-8), layers, means, squares
            )
            return (layers, means, squares, steps + 1), loss

        return jax.lax.scan(step, state, batches)

    def fit() -> tuple[float, Callable[[Array], Array]]:
        random = np.random.default_rng(0)
        layers = first_layers(random)
        zeros = jax.tree.map(jnp.zeros_like, layers)
        state = (layers, zeros, zeros, jnp.float32(1))
        for _ in range(case.epochs):
            order = random.permutation(len(y))[: len(y) - len(y) % case.batch]
            state, losses = epoch(state, order.reshape(-1, case.batch), inputs, labels)
        return float(np.mean(np.asarray(losses))), lambda rows: forward(state[0], rows).argmax(1)

    return fit


PEERS = {"scikit-learn": scikit_learn, "PyTorch": pytorch, "JAX": jax_scan}


def can_train(peer: str, case: Case) -> bool:
    return not case.batch_norm if peer == "scikit-learn" else case.solver == "adam"
