package dev.tarn.function.registry;

import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.Family;
import dev.tarn.function.aggregate.AggregateFunctions;
import dev.tarn.function.aggregate.WindowFunctions;
import dev.tarn.function.collated.CollatedCalls;
import dev.tarn.function.collated.CollationFunctions;
import dev.tarn.function.collection.ArrayBuilding;
import dev.tarn.function.collection.ArrayLambdas;
import dev.tarn.function.collection.ArraySearching;
import dev.tarn.function.collection.ArraySets;
import dev.tarn.function.collection.Extraction;
import dev.tarn.function.collection.Generators;
import dev.tarn.function.collection.MapLambdas;
import dev.tarn.function.collection.Maps;
import dev.tarn.function.collection.Sequences;
import dev.tarn.function.collection.Structs;
import dev.tarn.function.conversion.NumberFormatFunctions;
import dev.tarn.function.conversion.RadixFunctions;
import dev.tarn.function.conversion.TypeNameFunctions;
import dev.tarn.function.core.Arithmetic;
import dev.tarn.function.core.Comparisons;
import dev.tarn.function.core.Conditionals;
import dev.tarn.function.core.GroupingFunctions;
import dev.tarn.function.core.Logic;
import dev.tarn.function.core.SessionFunctions;
import dev.tarn.function.datetime.CalendarFunctions;
import dev.tarn.function.datetime.ClockFunctions;
import dev.tarn.function.datetime.ConstructorFunctions;
import dev.tarn.function.datetime.EpochFunctions;
import dev.tarn.function.datetime.FieldFunctions;
import dev.tarn.function.datetime.NanoFunctions;
import dev.tarn.function.datetime.PatternFunctions;
import dev.tarn.function.datetime.TimeFunctions;
import dev.tarn.function.datetime.TimeWindowFunction;
import dev.tarn.function.datetime.TruncationFunctions;
import dev.tarn.function.datetime.UnitFunctions;
import dev.tarn.function.datetime.ZoneFunctions;
import dev.tarn.function.hash.Digests;
import dev.tarn.function.hash.Encryption;
import dev.tarn.function.hash.RowHashes;
import dev.tarn.function.json.JsonExtraction;
import dev.tarn.function.json.RecordConversions;
import dev.tarn.function.json.XmlFunctions;
import dev.tarn.function.math.BitFunctions;
import dev.tarn.function.math.MagnitudeFunctions;
import dev.tarn.function.math.RandomFunctions;
import dev.tarn.function.math.RealFunctions;
import dev.tarn.function.math.RoundingFunctions;
import dev.tarn.function.math.VectorFunctions;
import dev.tarn.function.regex.Like;
import dev.tarn.function.regex.RegularExpressions;
import dev.tarn.function.sketch.CountMinSketch;
import dev.tarn.function.sketch.FrequentItems;
import dev.tarn.function.sketch.HllFunctions;
import dev.tarn.function.sketch.KllFunctions;
import dev.tarn.function.sketch.ThetaFunctions;
import dev.tarn.function.sketch.TupleFunctions;
import dev.tarn.function.string.Characters;
import dev.tarn.function.string.Charsets;
import dev.tarn.function.string.Concatenation;
import dev.tarn.function.string.Encodings;
import dev.tarn.function.string.Formatting;
import dev.tarn.function.string.Padding;
import dev.tarn.function.string.Rewriting;
import dev.tarn.function.string.Searching;
import dev.tarn.function.string.Similarity;
import dev.tarn.function.string.Substrings;
import dev.tarn.function.string.Urls;
import dev.tarn.function.variant.VariantEdits;
import dev.tarn.function.variant.VariantFunctions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds functions by name. A family is declared when a search first reaches it, which shortens the
 * start.
 */
public final class Functions {
  private static final List<Family> COMMONEST =
      List.of(
          Family.OPERATOR,
          Family.CONDITIONAL,
          Family.AGGREGATE,
          Family.STRING,
          Family.DATETIME,
          Family.MATH);
  private static final Iterator<Family> UNDECLARED =
      Stream.concat(COMMONEST.stream(), Stream.of(Family.values())).distinct().toList().iterator();
  private static final List<Declaration> ALL = new ArrayList<>();
  private static final Map<String, Declaration> BY_NAME = new ConcurrentHashMap<>();

  private Functions() {}

  public static Optional<Declaration> find(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    boolean more = true;
    while (more && !BY_NAME.containsKey(key)) {
      more = declareNextFamily();
    }
    return Optional.ofNullable(BY_NAME.get(key));
  }

  /** Returns every name and alias, in order. */
  public static Set<String> names() {
    return all().stream()
        .flatMap(declaration -> declaration.names().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public static synchronized List<Declaration> all() {
    while (UNDECLARED.hasNext()) {
      declareNextFamily();
    }
    return Collections.unmodifiableList(ALL);
  }

  private static synchronized boolean declareNextFamily() {
    if (!UNDECLARED.hasNext()) {
      return false;
    }
    Family family = UNDECLARED.next();
    List<Declaration> declared = new ArrayList<>();
    sources(family).forEach(source -> source.accept(new Declarations(family, declared::add)));
    for (Declaration declaration : declared) {
      CollatedCalls.surround(declaration);
      for (String name : declaration.names()) {
        if (BY_NAME.put(name, declaration) != null) {
          throw new IllegalStateException("Declared twice: " + name);
        }
      }
    }
    ALL.addAll(declared);
    return true;
  }

  private static List<Consumer<Declarations>> sources(Family family) {
    return switch (family) {
      case AGGREGATE -> List.of(AggregateFunctions::declare, GroupingFunctions::declare);
      case WINDOW -> List.of(WindowFunctions::declare);
      case CONVERSION ->
          List.of(
              TypeNameFunctions::declare, NumberFormatFunctions::declare, RadixFunctions::declare);
      case MATH ->
          List.of(
              RealFunctions::declare,
              MagnitudeFunctions::declare,
              RoundingFunctions::declare,
              BitFunctions::declare,
              RandomFunctions::declare,
              VectorFunctions::declare);
      case DATETIME ->
          List.of(
              ClockFunctions::declare,
              FieldFunctions::declare,
              CalendarFunctions::declare,
              TruncationFunctions::declare,
              UnitFunctions::declare,
              EpochFunctions::declare,
              ZoneFunctions::declare,
              PatternFunctions::declare,
              ConstructorFunctions::declare,
              TimeWindowFunction::declare,
              TimeFunctions::declare,
              NanoFunctions::declare);
      case STRING ->
          List.of(
              Concatenation::declare,
              Substrings::declare,
              Searching::declare,
              Padding::declare,
              Rewriting::declare,
              Characters::declare,
              Similarity::declare,
              Formatting::declare,
              Urls::declare,
              Encodings::declare,
              Charsets::declare,
              CollationFunctions::declare);
      case REGEX -> List.of(Like::declare, RegularExpressions::declare);
      case ARRAY ->
          List.of(
              ArrayBuilding::declare,
              Extraction::declare,
              ArraySearching::declare,
              ArraySets::declare,
              Sequences::declare);
      case MAP -> List.of(Maps::declare);
      case STRUCT -> List.of(Structs::declare);
      case JSON -> List.of(JsonExtraction::declare, RecordConversions::declare);
      case VARIANT -> List.of(VariantFunctions::declare, VariantEdits::declare);
      case XML -> List.of(XmlFunctions::declare);
      case SKETCH ->
          List.of(
              HllFunctions::declare,
              ThetaFunctions::declare,
              TupleFunctions::declare,
              KllFunctions::declare,
              FrequentItems::declare,
              CountMinSketch::declare);
      case OPERATOR -> List.of(Arithmetic::declare, Comparisons::declare, Logic::declare);
      case CONDITIONAL -> List.of(Conditionals::declare);
      case HASH -> List.of(Digests::declare, RowHashes::declare, Encryption::declare);
      case LAMBDA -> List.of(ArrayLambdas::declare, MapLambdas::declare);
      case GENERATOR -> List.of(Generators::declare);
      case SYSTEM -> List.of(SessionFunctions::declare);
    };
  }
}
