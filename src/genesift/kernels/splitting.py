"""One round of Douglas-Rachford splitting for many SVMs, apart from the matrix product that they share."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel

_RELAXATION = np.float32(1.8)


@kernel(fastmath={"contract"})
def advance(
    costs: Floats,
    removed: Floats,
    states: Floats,
    outputs: Floats,
    reflections: Floats,
    unrest: Floats,
    unsettled: Ints,
    tolerance: float,
) -> int:
    """Move the `states` of the `unsettled` machines on, in single precision. Returns how many stay unsettled.

    `removed` is what a ridge regression left of the last `reflections`. A sample's output is the point near its
    state that best suits its own loss, and its reflection lies as far again beyond. A machine's `unrest` is a
    fading count of the samples that crossed their margin. Once that is within `tolerance`, the machine leaves
    `unsettled` and `reflections`, whose other rows move up.
    """
    zero, one, n_left = np.float32(0), np.float32(1), 0
    for place in range(len(removed)):
        machine, n_crossed = unsettled[place], np.int32(0)
        own_states, own_outputs, negatives, positives = (
            states[machine],
            outputs[machine],
            costs[machine, 0],
            costs[machine, 1],
        )
        reflected, residuals = reflections[place], removed[place]
        for i in range(len(own_states)):
            state = own_states[i] + _RELAXATION * (reflected[i] - residuals[i] - own_outputs[i])
            negative, positive = negatives[i], positives[i]
            below = zero if state + positive + positive < -one else negative
            above = zero if state - negative - negative > one else positive
            output = (state + above - below) / (one + above + below)
            n_crossed = np.int32(n_crossed + ((below + above == zero) != (own_outputs[i] == own_states[i])))
            own_states[i], own_outputs[i] = state, output
        unrest[machine] = unrest[machine] / 3 + n_crossed
        if unrest[machine] > tolerance:
            unsettled[n_left], reflected = machine, reflections[n_left]
            for i in range(len(reflected)):
                reflected[i] = own_outputs[i] + own_outputs[i] - own_states[i]
            n_left += 1
    return n_left
