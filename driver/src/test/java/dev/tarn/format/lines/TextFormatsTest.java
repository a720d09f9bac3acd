package dev.tarn.format.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.format.csv.CsvFormat;
import dev.tarn.format.hive.HiveTextFormat;
import dev.tarn.format.hive.OpenCsvFormat;
import dev.tarn.format.json.JsonFormat;
import dev.tarn.format.text.TextFormat;
import dev.tarn.value.MapValue;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** What the text formats write reads back, and no input makes their readers crash. */
class TextFormatsTest {
  private static final String SCHEMA =
      "s STRING, n BIGINT, d DOUBLE, m DECIMAL(12,3), day DATE, t STRING";
  private static final String AWKWARD = "ab,;|\t\"'\\\n\r #N{}[]:é東\1\2";

  @Provide
  Arbitrary<List<List<Object>>> rows() {
    Arbitrary<String> text = Arbitraries.strings().withChars(AWKWARD).ofMinLength(1).ofMaxLength(8);
    return Combinators.combine(
            text.injectNull(0.1),
            Arbitraries.longs().injectNull(0.1),
            Arbitraries.oneOf(
                    Arbitraries.doubles().between(-1e6, 1e6),
                    Arbitraries.longs().map(Double::longBitsToDouble))
                .injectNull(0.1),
            Arbitraries.longs()
                .between(-999_999_999_999L, 999_999_999_999L)
                .map(unscaled -> BigDecimal.valueOf(unscaled, 3))
                .injectNull(0.1),
            Arbitraries.integers().between(-700_000, 2_900_000).injectNull(0.1),
            text.injectNull(0.1))
        .as(
            (first, whole, real, exact, day, last) ->
                Arrays.<Object>asList(first, whole, real, exact, day, last))
        .list()
        .ofMaxSize(6);
  }

  @Provide
  Arbitrary<Map<String, String>> storage() {
    return Arbitraries.of(
        Map.of(),
        Map.of("multiLine", "true"),
        Map.of("lineSep", "\r\n"),
        Map.of("encoding", "UTF-16"),
        Map.of("encoding", "UTF-16LE"),
        Map.of("compression", "gzip"),
        Map.of("compression", "deflate"),
        Map.of("compression", "bzip2"),
        Map.of("compression", "lz4"),
        Map.of("compression", "snappy"));
  }

  @Provide
  Arbitrary<Map<String, String>> dialects() {
    return Arbitraries.of(
        Map.of(),
        Map.of("escape", "\""),
        Map.of("sep", "\t"),
        Map.of("sep", "||"),
        Map.of("quote", "'", "quoteAll", "true"),
        Map.of("escapeQuotes", "false"),
        Map.of("header", "true", "skipLines", "2", "comment", "#"),
        Map.of("decimalSeparator", ","));
  }

  @Provide
  Arbitrary<byte[]> noise() {
    return Arbitraries.oneOf(
        Arbitraries.bytes().array(byte[].class).ofMaxSize(40),
        Arbitraries.strings().withChars(AWKWARD + "0123.-e\3").ofMaxLength(60).map(Bytes::utf8));
  }

  @Property(seed = "1", tries = 500)
  void csvReadsBack(
      @ForAll("rows") List<List<Object>> rows,
      @ForAll("storage") Map<String, String> storage,
      @ForAll("dialects") Map<String, String> dialect)
      throws IOException {
    Map<String, String> options =
        new HashMap<>(
            Map.of(
                "ignoreLeadingWhiteSpace",
                "false",
                "ignoreTrailingWhiteSpace",
                "false",
                "mode",
                "FAILFAST"));
    options.putAll(storage);
    options.putAll(dialect);
    assertReadsBack(TextTable.of(new CsvFormat(), SCHEMA, options), rows);
  }

  @Property(seed = "2", tries = 200)
  void jsonReadsBack(
      @ForAll("rows") List<List<Object>> rows, @ForAll("storage") Map<String, String> storage)
      throws IOException {
    assertReadsBack(TextTable.of(new JsonFormat(), SCHEMA, storage), rows);
  }

  @Property(seed = "3", tries = 200)
  void escapedHiveTextReadsBack(@ForAll("rows") List<List<Object>> rows) throws IOException {
    Map<String, String> options =
        Map.of(
            "field.delim",
            ",",
            "escape.delim",
            "\\",
            "serialization.escape.crlf",
            "true",
            "skip.header.line.count",
            "2",
            "skip.footer.line.count",
            "1");
    assertReadsBack(TextTable.of(new HiveTextFormat(), SCHEMA, options), rows);
    List<List<Object>> nested =
        rows.stream()
            .map(
                row ->
                    List.<Object>of(List.of(row, row), new MapValue(List.of("k,\3"), List.of(row))))
            .toList();
    assertReadsBack(
        TextTable.of(
            new HiveTextFormat(),
            "a ARRAY<STRUCT<%1$s>>, m MAP<STRING, STRUCT<%1$s>>".formatted(SCHEMA),
            options),
        nested);
  }

  @Property(seed = "4", tries = 300)
  void openCsvReadsBack(@ForAll("rows") List<List<Object>> rows, @ForAll boolean backslash)
      throws IOException {
    List<List<Object>> texts =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .<Object>map(value -> String.valueOf(value).replaceAll("\\R", ""))
                        .toList())
            .toList();
    assertReadsBack(
        TextTable.of(
            new OpenCsvFormat(),
            SCHEMA.replaceAll(" [A-Z]+(\\(.*\\))?", " STRING"),
            backslash ? Map.of("escapeChar", "\\") : Map.of()),
        texts);
  }

  @Property(seed = "5", tries = 500)
  void anyBytesGiveAtMostOneRowForEachLine(@ForAll("noise") byte[] content) throws IOException {
    String nested = "a ARRAY<INT>, m MAP<STRING, STRUCT<b: BINARY, t: TIMESTAMP>>, " + SCHEMA;
    int lines = TextTable.of(new TextFormat(), "value STRING", Map.of()).read(content).size();
    assertThat(
            TextTable.of(new HiveTextFormat(), nested, Map.of("escape.delim", "\\")).read(content))
        .hasSize(lines);
    assertThat(TextTable.of(new OpenCsvFormat(), "a STRING, b STRING", Map.of()).read(content))
        .hasSize(lines);
    assertThat(TextTable.of(new CsvFormat(), SCHEMA, Map.of()).read(content))
        .hasSizeLessThanOrEqualTo(lines);
    assertThat(TextTable.of(new JsonFormat(), nested, Map.of()).read(content))
        .hasSizeLessThanOrEqualTo(lines);
  }

  @Property(seed = "6", tries = 60)
  void linesCrossTheEdgeOfTheBuffer(
      @ForAll @IntRange(min = 65_530, max = 65_540) int length, @ForAll("endings") String ending)
      throws IOException {
    String first = "x".repeat(length);
    Map<String, String> options = ending.equals("<>!") ? Map.of("lineSep", ending) : Map.of();
    assertThat(
            TextTable.of(new TextFormat(), "value STRING", options)
                .read(Bytes.utf8(first + ending + ending + first + ending)))
        .containsExactly(List.of(first), List.of(""), List.of(first));
  }

  @Provide
  Arbitrary<String> endings() {
    return Arbitraries.of("\n", "\r\n", "\r", "<>!");
  }

  @Example
  void longJsonDocumentKeepsTheTextOfNestedValues() throws IOException {
    List<String> values = IntStream.range(0, 20_000).mapToObj(i -> "[ " + i + ", \"é\" ]").toList();
    String document =
        values.stream()
            .map(value -> "{\"s\": " + value + "}")
            .collect(Collectors.joining(",\n", "[", "]"));
    assertThat(
            TextTable.of(new JsonFormat(), "s STRING", Map.of("multiLine", "true"))
                .read(Bytes.utf8(document)))
        .isEqualTo(values.stream().map(List::of).toList());
  }

  private static void assertReadsBack(TextTable table, List<List<Object>> rows) throws IOException {
    assertThat(table.roundTrip(rows)).isEqualTo(rows);
    assertThat(table.context().execution().warnings()).isEmpty();
  }
}
