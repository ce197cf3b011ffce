"""The steps that bring a released format's records up to the present one.

A step is a module with `KINDS`, the kinds of record that it changes, and `convert(entry, before)`, which gives the
entries that take the place of one such record. `chain.py` lists the steps in order. The same steps convert a
campaign's records, every moment of its history, and JSON.

A step is a pure function of plain JSON values. It imports no model or rule, since those will change again. It may
change `entry.fields` in place, and read other records through `before`. Each entry that it gives has one source, so a
record that every campaign gains hangs on the "counter" record, which all have. A new field with a default needs no
step. A changed procedure needs one for the calls in "run" records.
"""
