package dev.tarn.interop;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column of one type with two awkward values, as SQL that both Tarn and Spark evaluate. */
record Sample(String name, String type, String first, String second) {
  static final List<Sample> ALL =
      List.of(
          new Sample("flag", "BOOLEAN", "true", "false"),
          new Sample("tiny", "TINYINT", "-128", "127"),
          new Sample("small", "SMALLINT", "-32768", "32767"),
          new Sample("whole", "INT", "-2147483648", "2147483647"),
          new Sample("big", "BIGINT", "'-9223372036854775808'", "9223372036854775807"),
          new Sample("single", "FLOAT", "'NaN'", "'1.1754944E-38'"),
          new Sample("wide", "DOUBLE", "'-Infinity'", "'1.7976931348623157E308'"),
          new Sample("cents", "DECIMAL(9,2)", "-9999999.99", "0.01"),
          new Sample("amount", "DECIMAL(18,4)", "99999999999999.9999", "-0.0001"),
          new Sample("huge", "DECIMAL(38,10)", "-9999999999999999999999999999.9999999999", "1"),
          new Sample("words", "STRING", "'Grüße, 東京 😀'", "'say \"hi\"; it is so'"),
          new Sample("raw", "BINARY", "X'00FF41'", "X'42'"),
          new Sample("day", "DATE", "'1900-01-01'", "'9999-12-31'"),
          new Sample("early_day", "DATE", "'0001-01-01'", "'1582-10-04'"),
          new Sample(
              "millis", "TIMESTAMP", "'1969-12-31 00:00:00.001'", "'2024-11-03 09:30:00.5Z'"),
          new Sample(
              "micros",
              "TIMESTAMP",
              "'1969-07-20 20:17:40.000001'",
              "'9999-12-31 00:00:00.999999'"),
          new Sample(
              "early_time", "TIMESTAMP", "'1000-02-03 04:05:06.007'", "'1850-06-01 12:00:00'"),
          new Sample("wall", "TIMESTAMP_NTZ", "'1582-10-10 00:00:00'", "'2024-03-10 02:30:00.123'"),
          new Sample(
              "months",
              "INTERVAL YEAR TO MONTH",
              "INTERVAL '-1-2' YEAR TO MONTH",
              "INTERVAL 3 MONTH"),
          new Sample(
              "span",
              "INTERVAL DAY TO SECOND",
              "INTERVAL '1 02:03:04.000005' DAY TO SECOND",
              "INTERVAL -1 HOUR"),
          new Sample("list", "ARRAY<INT>", "array(1, NULL, 3)", "array(4)"),
          new Sample(
              "dict", "MAP<STRING, DECIMAL(5,2)>", "map('a', 1.5, 'b', NULL)", "map('c', -2)"),
          new Sample("int_keys", "MAP<INT, STRING>", "map(1, 'one')", "map(-2, 'two')"),
          new Sample(
              "deep",
              "ARRAY<STRUCT<day: DATE, at: TIMESTAMP, tags: MAP<STRING, ARRAY<STRING>>>>",
              "array(struct(DATE '2020-02-29', TIMESTAMP '2020-02-29 01:02:03.004', map('k', array('x', 'y'))))",
              "array(struct(DATE '1970-01-01', NULL, NULL))"));

  /** Returns a query of an id, the samples and a column to partition by. Its third row is NULL. */
  static String query(List<Sample> samples) {
    List<String> partitions = List.of("'a/b=c:d %'", "'plain'", "CAST(NULL AS STRING)");
    return IntStream.range(0, partitions.size())
        .mapToObj(
            row ->
                "SELECT %d AS id, %s, %s AS part"
                    .formatted(
                        row,
                        samples.stream()
                            .map(sample -> sample.selectItem(row))
                            .collect(Collectors.joining(", ")),
                        partitions.get(row)))
        .collect(Collectors.joining(" UNION ALL "));
  }

  private String selectItem(int row) {
    return "CAST(%s AS %s) AS %s".formatted(List.of(first, second, "NULL").get(row), type, name);
  }
}
