"""The worlds that the classic agents act in.

They use only the standard library, so that a tool process starts without importing Turnscope. A world is rebuilt
from the task and the calls so far, which is how it comes to be right in every branch.
"""
