"""The live preview of any host: background translation, and an editor on each Korean page.

`session.Preview` is the way in. `state.State` says which thread owns what.
"""
