-- The launcher archives the classes that these statements load.
CREATE TABLE t USING parquet PARTITIONED BY (p) AS
SELECT id, id * 1.5 AS amount, concat('n', id) AS name, current_date() AS day, id % 2 AS p FROM range(4);
CREATE TABLE c USING csv AS SELECT * FROM t;
CREATE TABLE j USING json AS SELECT * FROM t;
CREATE VIEW v AS SELECT p, sum(amount) AS total, count(*) AS n FROM t WHERE p = 1 GROUP BY p;
SELECT * FROM v JOIN c USING (p) WHERE upper(name) LIKE 'N%' AND id IN (SELECT id FROM j) ORDER BY 1 LIMIT 2;
SELECT name FROM parquet.`${spark.sql.warehouse.dir}/t` WHERE id = 1;
SHOW TABLES;
DESCRIBE t;
