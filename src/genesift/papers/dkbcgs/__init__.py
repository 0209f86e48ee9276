"""Liu et al. 2018: gene selection with two RBF kernels."""
