"""What the JAX and Keras sides of epoch.ts share: the request, the model and the reply."""

import json
import sys
from types import SimpleNamespace

import numpy as np

CEILING = 100.0
GATE_LEAK = 1e-4
SMALLEST_MISS = 1e-7
ADAM_EPSILON = 1e-7
FORMS = ("sum of logs", "product")
TRIAL_EPOCHS = 6


def read_request():
    with open(sys.argv[1]) as file:
        request = SimpleNamespace(**json.load(file))
    request.student = np.array(request.student, np.int32)
    request.item = np.array(request.item, np.int32)
    request.correct = np.array(request.correct, np.float32)
    request.theta = np.array(request.theta, np.float32).reshape(-1, request.skills)
    request.beta = np.array(request.beta, np.float32).reshape(-1, request.skills)
    return request


def chance(ops, sigmoid, theta, beta, form):
    """The Q-gated MLTM. `where` lets the gradient through a gate at 0, which `clip` would halve."""
    needed = ops.where(beta < 1, beta, 1.0)
    held = ops.where(theta < 1, theta + GATE_LEAK, 1.0)
    factors = sigmoid(theta - beta) * needed * held + (1 - needed)
    if form == "product":
        return ops.prod(factors, axis=-1)
    return ops.exp(ops.sum(ops.log(factors), axis=-1))


def cross_entropy(ops, correct, chances):
    miss = ops.maximum(1 - chances, SMALLEST_MISS)
    return -ops.log(ops.where(correct > 0, chances + 1e-30, miss))


def result(setting, seconds, tables):
    """One run: the CPU time of each epoch, and the two tables after the last."""
    students, items = (np.asarray(table).ravel().tolist() for table in tables)
    return {"setting": setting, "seconds": seconds, "weights": {"students": students, "items": items}}


def reply_with_fastest(run, settings, epochs):
    """Tries each setting briefly, then trains in full with the fastest. Epoch 1 compiles."""
    fastest = min(settings, key=lambda setting: min(run(setting, TRIAL_EPOCHS)["seconds"][1:]))
    with open(sys.argv[2], "w") as file:
        json.dump(run(fastest, epochs), file)
