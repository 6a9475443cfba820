CREATE TABLE sweeps (
    id INTEGER PRIMARY KEY,
    ruleset TEXT NOT NULL,
    expression TEXT NOT NULL,
    rules TEXT NOT NULL,
    family TEXT NOT NULL,
    keeps_positions INTEGER NOT NULL,
    UNIQUE (ruleset, family)
);
CREATE TABLE runs (
    sweep INTEGER NOT NULL REFERENCES sweeps,
    shard INTEGER NOT NULL,
    shards INTEGER NOT NULL,
    cap INTEGER,
    is_complete INTEGER NOT NULL,
    PRIMARY KEY (sweep, shard, shards)
) WITHOUT ROWID;
CREATE TABLE batches (
    sweep INTEGER NOT NULL REFERENCES sweeps,
    stratum INTEGER NOT NULL,
    first INTEGER NOT NULL,
    count INTEGER NOT NULL,
    illegal INTEGER NOT NULL,
    PRIMARY KEY (sweep, stratum, first)
) WITHOUT ROWID;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    value TEXT NOT NULL UNIQUE,
    birthday INTEGER NOT NULL,
    width INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    is_number INTEGER NOT NULL,
    mean TEXT NOT NULL,
    temperature TEXT NOT NULL,
    mean_real REAL NOT NULL,
    temperature_real REAL NOT NULL
);
CREATE TABLE counts (
    sweep INTEGER NOT NULL REFERENCES sweeps,
    game INTEGER NOT NULL REFERENCES games,
    size INTEGER NOT NULL,
    positions INTEGER NOT NULL,
    example TEXT NOT NULL,
    PRIMARY KEY (sweep, game, size)
) WITHOUT ROWID;
CREATE TABLE positions (
    sweep INTEGER NOT NULL REFERENCES sweeps,
    size INTEGER NOT NULL,
    position TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games
);
CREATE VIEW census_counts AS
    SELECT ruleset, value, size, SUM(positions) AS positions, MIN(example) AS example
    FROM counts JOIN sweeps ON sweeps.id = sweep JOIN games ON games.id = game
    GROUP BY ruleset, game, size;
CREATE VIEW census_values AS
    SELECT ruleset, value, least_size, example, positions, birthday, width, outcome, is_number,
        mean, temperature, mean_real, temperature_real
    FROM (
        SELECT ruleset, game, MIN(size) AS least_size, example, SUM(positions) AS positions
        FROM (
            SELECT ruleset, game, size, SUM(positions) AS positions, MIN(example) AS example
            FROM counts JOIN sweeps ON sweeps.id = sweep GROUP BY ruleset, game, size
        )
        GROUP BY ruleset, game
    ) JOIN games ON games.id = game;
CREATE VIEW census_positions AS
    SELECT ruleset, position, size, value
    FROM positions JOIN sweeps ON sweeps.id = sweep JOIN games ON games.id = game;
