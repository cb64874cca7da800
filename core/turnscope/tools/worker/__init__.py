"""The child process that imports a tool file and runs its functions.

It uses the standard library alone and imports nothing else of Turnscope, so it starts quickly and runs under
any Python from 3.9.
"""
