-- The statements that made this warehouse. The process was stopped in the last one, just before its log entry.
-- The bucket refused every deletion, so the replaced object is still marked.
CREATE DATABASE lake;
CREATE TABLE lake.plain USING csv AS SELECT 'a' AS v;
CREATE TABLE lake.d (k INT, v STRING, p INT) USING delta PARTITIONED BY (p) COMMENT 'a table';
INSERT INTO lake.d VALUES (1, 'a', 1), (2, 'b', 2);
UPDATE lake.d SET v = 'c' WHERE k = 2;
CREATE TABLE lake.first USING iceberg PARTITIONED BY (bucket(2, k)) AS SELECT 1 AS k, 'a' AS v;
ALTER TABLE lake.first RENAME TO lake.i;
ALTER TABLE lake.i RENAME COLUMN v TO w;
CREATE DATABASE far LOCATION 's3a://tarn-test/format-2';
CREATE TABLE far.t USING csv PARTITIONED BY (p) AS SELECT 'old' AS v, 1 AS p;
INSERT OVERWRITE far.t VALUES ('new', 1);
CREATE TABLE lake.outside USING delta LOCATION '${warehouse}/external' AS SELECT 'old' AS v;
INSERT INTO lake.outside VALUES ('new');
