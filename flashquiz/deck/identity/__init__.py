"""Who each card is. History follows a namespace and an id, and this finds them for a file that lacks them.

`settle` does it for the files of one run. It recognises a deck by its cards (`recognise`), from what the data
folder remembers (`known`, `register`) or what release 1.0.0 left there (`release_1`), and gives each card its old id
(`matching`) or a new one (`derived`). `rivals` stops a copy that has become another course. `stamp` then writes
the result into the file.
"""
