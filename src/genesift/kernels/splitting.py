"""One round of Douglas-Rachford splitting for many SVMs, apart from the matrix product that they share."""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.jit import kernel

_RELAXATION = np.float32(1.8)


@kernel(fastmath={"contract"})
def advance(costs: Floats, removed: Floats, states: Floats, outputs: Floats, reflections: Floats) -> int:
    """Move the `states` on, and count the samples that crossed their margin. All is single precision.

    `removed` is what a ridge regression left of the last `reflections`. A sample's output is the point near its
    state that best suits its own loss, and its reflection lies as far again beyond.
    """
    zero, one, n_crossed = np.float32(0), np.float32(1), 0
    for row in range(len(states)):
        for i in range(states.shape[1]):
            state = states[row, i] + _RELAXATION * (reflections[row, i] - removed[row, i] - outputs[row, i])
            negative, positive = costs[row, 0, i], costs[row, 1, i]
            below = zero if state + positive + positive < -one else negative
            above = zero if state - negative - negative > one else positive
            output = (state + above - below) / (one + above + below)
            n_crossed += (below + above == zero) != (outputs[row, i] == states[row, i])
            states[row, i], outputs[row, i], reflections[row, i] = state, output, output + output - state
    return n_crossed
