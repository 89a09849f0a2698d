//! N-Queens counting by the colour split, on vector kernels.
