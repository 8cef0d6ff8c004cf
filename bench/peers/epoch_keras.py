"""The joint model in Keras on TensorFlow, which is the paper's stack, compiled by XLA."""

import os
import time

os.environ.update(KERAS_BACKEND="tensorflow", TF_CPP_MIN_LOG_LEVEL="3")

import keras
import tensorflow as tf
from keras import ops

import epoch_common as common

tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)
request = common.read_request()


def embedding(start):
    return keras.layers.Embedding(
        *start.shape,
        embeddings_initializer=keras.initializers.Constant(start),
        embeddings_constraint=lambda weights: ops.clip(weights, 0, common.CEILING),
    )


def run(form, epochs):
    keras.utils.set_random_seed(1)
    student, item = (keras.Input((), dtype="int32") for _ in range(2))
    theta, beta = embedding(request.theta)(student), embedding(request.beta)(item)
    model = keras.Model([student, item], common.chance(ops, ops.sigmoid, theta, beta, form))
    model.compile(
        optimizer=keras.optimizers.Adam(request.rate, epsilon=common.ADAM_EPSILON),
        loss=lambda correct, chances: ops.sum(common.cross_entropy(ops, correct, chances)),
        jit_compile=True,
        steps_per_execution=len(request.correct) // request.batch,
    )

    # Calling fit() once an epoch would add its set-up to each, so a callback does the timing.
    seconds = []
    clock = keras.callbacks.LambdaCallback(
        on_epoch_begin=lambda *_: seconds.append(-time.process_time()),
        on_epoch_end=lambda *_: seconds.append(seconds.pop() + time.process_time()),
    )
    model.fit(
        [request.student, request.item],
        request.correct,
        batch_size=request.batch,
        epochs=epochs,
        callbacks=[clock],
        verbose=0,
    )
    return common.result(f"Keras {keras.__version__}, {form}", seconds, model.get_weights())


common.reply_with_fastest(run, common.FORMS, request.epochs)
