"""The live preview of any host: background translation, and a form for corrections.

`app.Preview` is the way in. `state.py` has the one lock, and `worker.py` the one thread.
"""
