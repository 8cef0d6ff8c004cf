"""The joint model in Keras on TensorFlow, which is the paper's stack, compiled by XLA."""

import os
import time

import epoch_common as common

request = common.read_request()
os.environ.update(KERAS_BACKEND="tensorflow", TF_CPP_MIN_LOG_LEVEL="3")
if request.tuned:
    # XLA's older CPU runtime is much the faster one for this model.
    os.environ["XLA_FLAGS"] = "--xla_cpu_use_thunk_runtime=false --xla_cpu_prefer_vector_width=512"

import keras
import numpy as np
import tensorflow as tf
from keras import ops

tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)
STEPS = len(request.correct) // request.batch


def ready_batches():
    """Shuffles an epoch at a time in NumPy, which spares Keras gathering each batch by itself."""
    random = np.random.default_rng(1)

    def shuffled(_):
        order = random.permutation(len(request.correct)).reshape(STEPS, -1)
        return request.student[order], request.item[order], request.correct[order]

    def batches(epoch):
        columns = tf.numpy_function(shuffled, [epoch], (tf.int32, tf.int32, tf.float32))
        student, item, correct = (tf.ensure_shape(c, (STEPS, request.batch)) for c in columns)
        return tf.data.Dataset.from_tensor_slices(((student, item), correct))

    return tf.data.Dataset.range(1).flat_map(batches).apply(tf.data.experimental.assert_cardinality(STEPS))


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
        steps_per_execution=STEPS,
    )

    # Calling fit() once an epoch would add its set-up to each, so a callback does the timing.
    seconds = []
    clock = keras.callbacks.LambdaCallback(
        on_epoch_begin=lambda *_: seconds.append(-time.process_time()),
        on_epoch_end=lambda *_: seconds.append(seconds.pop() + time.process_time()),
    )
    arrays = {"x": [request.student, request.item], "y": request.correct, "batch_size": request.batch}
    data = {"x": ready_batches(), "shuffle": False} if request.tuned else arrays
    model.fit(**data, epochs=epochs, callbacks=[clock], verbose=0)
    setting = f"Keras {keras.__version__}, {'tuned' if request.tuned else 'XLA as it comes'}, {form}"
    return common.result(setting, seconds, model.get_weights())


common.reply_with_fastest(run, common.FORMS, request.epochs)
