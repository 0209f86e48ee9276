"""Times genesift beside its peers. It needs the `benchmark` extra, and the catalog's data or GENESIFT_MIRROR."""

import os

# One thread on both sides. The libraries read these when they are imported.
for variable in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "NUMBA_NUM", "RAYON_NUM", "POLARS_MAX"):
    os.environ[f"{variable}_THREADS"] = "1"
