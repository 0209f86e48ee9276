"""python timed_fit.py SELECTOR DATA.npz prints the processor seconds of a fit, by whichever genesift is on the path."""

import sys
import time

import numpy as np

import genesift

selector, (X, y) = getattr(genesift, sys.argv[1])(), np.load(sys.argv[2]).values()
if "random_state" in selector.get_params():
    selector.set_params(random_state=0)
selector.fit(X[:, :60].copy(), y)  # loads or compiles the kernels
seconds = []
while sum(seconds) < 2:
    start = time.process_time()
    selector.fit(X, y)
    seconds.append(time.process_time() - start)
print(min(seconds))
