"""The live preview of any host: background translation, and an editor on each Korean page.

`app.Preview` is the way in. `state.State` has the one lock, and `worker.Worker` the one thread.
"""
