-- For an answer that was given in Anki, the id of its review there.
ALTER TABLE log ADD COLUMN anki INTEGER;
CREATE UNIQUE INDEX log_from_anki ON log (namespace, card, side, anki) WHERE anki IS NOT NULL;

-- The collections whose reviews are counted, and how each was when it was last read for a set of cards.
CREATE TABLE pulls (
    collection BLOB NOT NULL,  -- its path
    cards TEXT NOT NULL,  -- a digest of their namespaces and ids
    state TEXT NOT NULL,
    PRIMARY KEY (collection, cards)
);
