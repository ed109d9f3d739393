"""The tables of a project file. Its format version is the number of migrations it has had.

A released migration is never changed: add another.
"""

APPLICATION_ID = int.from_bytes(b"Urai", "big")

MIGRATIONS = (
    """
    CREATE TABLE clock (revision INTEGER NOT NULL);
    INSERT INTO clock VALUES (0);

    CREATE TABLE documents (
        id TEXT PRIMARY KEY,
        position REAL NOT NULL,
        revision INTEGER NOT NULL,
        title TEXT NOT NULL,
        words INTEGER NOT NULL,
        has_base INTEGER NOT NULL,
        state TEXT NOT NULL
    );
    CREATE TABLE records (id TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE decisions (
        id TEXT NOT NULL,
        start INTEGER NOT NULL,
        stop INTEGER NOT NULL,
        voice INTEGER NOT NULL,
        decided_by TEXT NOT NULL,
        details TEXT,
        PRIMARY KEY (id, start)
    ) WITHOUT ROWID;
    CREATE TABLE suggestions (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        basis TEXT,
        doubt REAL,
        spans TEXT NOT NULL
    );

    CREATE TABLE steps (
        step INTEGER PRIMARY KEY AUTOINCREMENT,
        label TEXT NOT NULL,
        size INTEGER NOT NULL,
        local_to TEXT,
        undone INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE reversals (
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        id TEXT NOT NULL,
        reversal BLOB NOT NULL,
        PRIMARY KEY (step, id)
    );
    CREATE INDEX reversals_by_document ON reversals (id, step);
    CREATE TABLE receipts (
        client TEXT PRIMARY KEY, sequence INTEGER NOT NULL, revision INTEGER NOT NULL
    );

    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE sources (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
    CREATE TABLE models (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        method TEXT NOT NULL,
        created TEXT NOT NULL,
        facts TEXT NOT NULL,
        content BLOB NOT NULL
    );
    CREATE TABLE encoder_scores (
        model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
        id TEXT NOT NULL,
        digest BLOB NOT NULL,
        forms BLOB NOT NULL,
        scores BLOB NOT NULL,
        PRIMARY KEY (model, id)
    )
    """,
)
