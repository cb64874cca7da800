"""The words of the product as types: agent, run, step, block, edit, approval. No I/O."""
