//! Checkpoints, shards and audits for long N-Queens counts.
