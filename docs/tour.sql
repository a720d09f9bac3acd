-- A tour of Tarn. Run it from the top of the checkout: ./tarn sql -f docs/tour.sql
-- It keeps to a database of its own, so it can be run again. The sample data is made up.
DROP DATABASE IF EXISTS tarn_tour CASCADE;
CREATE DATABASE tarn_tour;
USE tarn_tour;

-- Query files where they lie.
SELECT * FROM json.`docs/sample/readings` WHERE year = 2025 ORDER BY day, lake;

CREATE TEMPORARY VIEW lakes_csv USING csv
OPTIONS (path 'docs/sample/lakes.csv', header 'true', inferSchema 'true');

-- A LOCATION makes a table external. A relative one is under the database's folder.
CREATE TABLE exported (lake INT, name STRING) USING orc LOCATION 'lake_files';
INSERT OVERWRITE exported SELECT lake, name FROM lakes_csv;

-- Its files outlive it, and a new table can infer its columns from them.
DROP TABLE exported;
CREATE TABLE lakes USING orc LOCATION 'lake_files';
DESCRIBE lakes;

-- A managed table owns its files: here Parquet, in a folder for each year.
CREATE TABLE readings USING parquet PARTITIONED BY (year) AS
SELECT lake, CAST(day AS DATE) AS day, celsius, year FROM json.`docs/sample/readings`;
SHOW PARTITIONS readings;

-- Changing columns rewrites no file.
ALTER TABLE readings ADD COLUMNS (source STRING DEFAULT 'manual');
ALTER TABLE readings RENAME COLUMN celsius TO water_celsius;
INSERT INTO readings VALUES (3, DATE '2025-07-02', 15.0, 'sensor', 2025);

CREATE VIEW summers AS
SELECT name, year, avg(water_celsius) AS mean, sort_array(collect_set(source)) AS sources
FROM readings JOIN lakes USING (lake)
GROUP BY name, year;

SELECT *, mean - lag(mean) OVER (PARTITION BY name ORDER BY year) AS change
FROM summers
ORDER BY name, year;
