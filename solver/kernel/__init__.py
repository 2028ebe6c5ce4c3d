"""The search, in Cython's pure-Python mode: the same source runs compiled or interpreted.

So that both forms agree, a product that may pass 64 bits is masked, and a negative number is never
divided. The files share one namespace when compiled: see `solver.kernel_build`.
"""
