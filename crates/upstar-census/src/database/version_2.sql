-- Raises a census from version 1 to version 2, in which a game need not have a short value.
-- Every row keeps its number and its meaning.
CREATE TABLE games_of_version_1 AS SELECT * FROM main.games;
DROP TABLE main.games;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    value TEXT UNIQUE,
    birthday INTEGER,
    width INTEGER,
    outcome TEXT NOT NULL,
    is_number INTEGER,
    mean TEXT,
    temperature TEXT,
    mean_real REAL,
    temperature_real REAL
);
INSERT INTO main.games SELECT * FROM games_of_version_1;
DROP TABLE games_of_version_1;
CREATE UNIQUE INDEX games_without_values ON games (outcome) WHERE value IS NULL;

DROP VIEW main.census_counts;
CREATE VIEW census_counts AS
    SELECT ruleset, value, size, SUM(positions) AS positions, MIN(example) AS example, outcome
    FROM counts JOIN sweeps ON sweeps.id = sweep JOIN games ON games.id = game
    GROUP BY ruleset, game, size;
DROP VIEW main.census_positions;
CREATE VIEW census_positions AS
    SELECT ruleset, position, size, value, outcome
    FROM positions JOIN sweeps ON sweeps.id = sweep JOIN games ON games.id = game;

PRAGMA main.user_version = 2;
