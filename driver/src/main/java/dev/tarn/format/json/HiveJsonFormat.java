package dev.tarn.format.json;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.HiveTypes;
import dev.tarn.format.Options;
import dev.tarn.format.RowFormat;
import dev.tarn.format.RowWriter;
import dev.tarn.format.Scanner;
import dev.tarn.format.lines.Framing;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Lines of JSON under Hive's own serde or OpenX's. Keys match columns in any letter case.
 *
 * @param openX whether it is the serde of Athena's tables, which has more properties and takes
 *     numbers in quotes
 */
public record HiveJsonFormat(boolean openX) implements RowFormat {
  private static final String MAPPING = "mapping.";
  private static final List<String> REFUSED =
      List.of(
          "timestamp.formats",
          "skip.header.line.count",
          "skip.footer.line.count",
          "json.binary.format");

  @Override
  public String name() {
    return "Hive JSON";
  }

  @Override
  public void checkOptions(FormatContext context) {
    options(context);
  }

  @Override
  public void checkSchema(StructType schema, FormatContext context) {
    HiveTypes.check("JSON", schema);
    FormatErrors.refuseTypes(name(), schema, JsonStrings::hasOtherKeys);
  }

  @Override
  public Optional<StructType> inferSchema(List<DataFile> files, FormatContext context) {
    return Optional.empty();
  }

  @Override
  public String extension(FormatContext context) {
    return "";
  }

  @Override
  public Scanner scanner(List<FileColumn> columns, List<Integer> wanted, FormatContext context) {
    return JsonFormat.scanner(columns, wanted, options(context));
  }

  @Override
  public RowWriter writer(OutputStream file, List<FileColumn> columns, FormatContext context)
      throws IOException {
    if (!mappings(context).isEmpty()) {
      throw Condition.NOT_SUPPORTED.error(
          "A table with `mapping.` properties can only be read. Write through a table that has the"
              + " files' own keys.");
    }
    JsonOptions options = options(context);
    JsonPrinter printer = new JsonPrinter(options, columns);
    return options.files.create(file, Framing.NONE, row -> printer.print(Arrays.asList(row)));
  }

  /** Like Hive text, it keeps timestamps in the JVM's zone. */
  private JsonOptions options(FormatContext context) {
    Options serde = new Options(name(), context);
    REFUSED.stream()
        .filter(key -> serde.text(key).filter(value -> !value.equals("0")).isPresent())
        .findFirst()
        .ifPresent(
            key -> {
              throw Condition.NOT_SUPPORTED.error(
                  "Tarn does not apply the property "
                      + Quoting.name(key)
                      + " to JSON. Remove it, or create the table with USING json.");
            });
    Map<String, String> json =
        new HashMap<>(
            Map.of(
                "mode",
                openX && serde.flag("ignore.malformed.json", false) ? "PERMISSIVE" : "FAILFAST",
                "ignoreNullFields",
                String.valueOf(openX && !serde.flag("explicit.null", false)),
                "timestampFormat",
                "yyyy-MM-dd HH:mm:ss.SSSSSS",
                "enableDateTimeParsingFallback",
                "true",
                "timeZone",
                ZoneId.systemDefault().getId()));
    serde.text("serialization.encoding").ifPresent(encoding -> json.put("encoding", encoding));
    boolean keepsCase = openX && !serde.flag("case.insensitive", true);
    boolean replacesDots = openX && serde.flag("dots.in.keys", false);
    UnaryOperator<String> plain =
        key -> {
          String undotted = replacesDots ? key.replace('.', '_') : key;
          return keepsCase ? undotted : undotted.toLowerCase(Locale.ROOT);
        };
    Map<String, String> columnOfKey = new HashMap<>();
    mappings(context)
        .forEach((column, key) -> columnOfKey.put(plain.apply(key), plain.apply(column)));
    return new JsonOptions(
        new FormatContext(json, context.settings(), context.execution(), context.rewriting()),
        true,
        key -> columnOfKey.getOrDefault(plain.apply(key), plain.apply(key)),
        openX);
  }

  /** Returns the keys of the columns that do not go by their own names. */
  private Map<String, String> mappings(FormatContext context) {
    return context.options().entrySet().stream()
        .filter(option -> openX && option.getKey().startsWith(MAPPING))
        .collect(
            Collectors.toMap(
                option -> option.getKey().substring(MAPPING.length()), Map.Entry::getValue));
  }
}
