"""The joint model in JAX, with the whole epoch in one jitted scan."""

import os
import time
from functools import partial

os.environ["XLA_FLAGS"] = "--xla_cpu_prefer_vector_width=512"

import jax
import jax.numpy as jnp
import numpy as np

import epoch_common as common

request = common.read_request()


def adam(weights, moments, gradient, steps):
    mean = 0.9 * moments[0] + 0.1 * gradient
    square = 0.999 * moments[1] + 0.001 * gradient * gradient
    size = request.rate * jnp.sqrt(1 - 0.999**steps) / (1 - 0.9**steps)
    moved = weights - size * mean / (jnp.sqrt(square) + common.ADAM_EPSILON)
    return jnp.clip(moved, 0, common.CEILING), (mean, square)


def run(form, epochs):
    def loss(tables, student, item, correct):
        theta, beta = (
            table.at[rows].get(mode="promise_in_bounds") for table, rows in zip(tables, (student, item))
        )
        chances = common.chance(jnp, jax.nn.sigmoid, theta, beta, form)
        return common.cross_entropy(jnp, correct, chances).sum()

    def step(state, batch):
        tables, moments, steps = state
        value, gradients = jax.value_and_grad(loss)(tables, *batch)
        tables, moments = zip(*map(partial(adam, steps=steps + 1), tables, moments, gradients))
        return (tables, moments, steps + 1), value

    epoch = jax.jit(partial(jax.lax.scan, step), donate_argnums=0)
    tables = (jnp.array(request.theta), jnp.array(request.beta))
    moments = tuple((jnp.zeros_like(table), jnp.zeros_like(table)) for table in tables)
    state = (tables, moments, jnp.float32(0))
    random = np.random.default_rng(1)

    seconds = []
    for _ in range(epochs):
        began = time.process_time()
        # NumPy shuffles several times as fast as XLA, which sorts to do it.
        order = random.permutation(len(request.correct)).reshape(-1, request.batch)
        batches = [column[order] for column in (request.student, request.item, request.correct)]
        state, _ = jax.block_until_ready(epoch(state, batches))
        seconds.append(time.process_time() - began)
    return common.result(f"JAX {jax.__version__}, {form}", seconds, state[0])


common.reply_with_fastest(run, common.FORMS, request.epochs)
