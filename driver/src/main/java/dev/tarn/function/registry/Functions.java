package dev.tarn.function.registry;

import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.Family;
import dev.tarn.function.aggregate.AggregateFunctions;
import dev.tarn.function.aggregate.WindowFunctions;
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
import dev.tarn.function.datetime.PatternFunctions;
import dev.tarn.function.datetime.TimeWindowFunction;
import dev.tarn.function.datetime.TruncationFunctions;
import dev.tarn.function.datetime.UnitFunctions;
import dev.tarn.function.datetime.ZoneFunctions;
import dev.tarn.function.hash.Digests;
import dev.tarn.function.hash.Encryption;
import dev.tarn.function.hash.RowHashes;
import dev.tarn.function.json.JsonExtraction;
import dev.tarn.function.json.RecordConversions;
import dev.tarn.function.json.VariantFunctions;
import dev.tarn.function.math.BitFunctions;
import dev.tarn.function.math.MagnitudeFunctions;
import dev.tarn.function.math.RandomFunctions;
import dev.tarn.function.math.RealFunctions;
import dev.tarn.function.math.RoundingFunctions;
import dev.tarn.function.regex.Like;
import dev.tarn.function.regex.RegularExpressions;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Finds functions by name. */
public final class Functions {
  private static final List<Declaration> ALL = new ArrayList<>();
  private static final Map<String, Declaration> BY_NAME = new TreeMap<>();

  static {
    declare(Family.AGGREGATE, AggregateFunctions::declare);
    declare(Family.WINDOW, WindowFunctions::declare);
    declare(Family.CONVERSION, TypeNameFunctions::declare);
    declare(Family.CONVERSION, NumberFormatFunctions::declare);
    declare(Family.CONVERSION, RadixFunctions::declare);
    declare(Family.MATH, RealFunctions::declare);
    declare(Family.MATH, MagnitudeFunctions::declare);
    declare(Family.MATH, RoundingFunctions::declare);
    declare(Family.MATH, BitFunctions::declare);
    declare(Family.MATH, RandomFunctions::declare);
    declare(Family.DATETIME, ClockFunctions::declare);
    declare(Family.DATETIME, FieldFunctions::declare);
    declare(Family.DATETIME, CalendarFunctions::declare);
    declare(Family.DATETIME, TruncationFunctions::declare);
    declare(Family.DATETIME, UnitFunctions::declare);
    declare(Family.DATETIME, EpochFunctions::declare);
    declare(Family.DATETIME, ZoneFunctions::declare);
    declare(Family.DATETIME, PatternFunctions::declare);
    declare(Family.DATETIME, ConstructorFunctions::declare);
    declare(Family.DATETIME, TimeWindowFunction::declare);
    declare(Family.STRING, Concatenation::declare);
    declare(Family.STRING, Substrings::declare);
    declare(Family.STRING, Searching::declare);
    declare(Family.STRING, Padding::declare);
    declare(Family.STRING, Rewriting::declare);
    declare(Family.REGEX, Like::declare);
    declare(Family.REGEX, RegularExpressions::declare);
    declare(Family.ARRAY, ArrayBuilding::declare);
    declare(Family.ARRAY, Extraction::declare);
    declare(Family.MAP, Maps::declare);
    declare(Family.STRUCT, Structs::declare);
    declare(Family.JSON, JsonExtraction::declare);
    declare(Family.JSON, RecordConversions::declare);
    declare(Family.JSON, VariantFunctions::declare);
    declare(Family.OPERATOR, Arithmetic::declare);
    declare(Family.OPERATOR, Comparisons::declare);
    declare(Family.OPERATOR, Logic::declare);
    declare(Family.CONDITIONAL, Conditionals::declare);
    declare(Family.AGGREGATE, GroupingFunctions::declare);
    declare(Family.STRING, Characters::declare);
    declare(Family.STRING, Similarity::declare);
    declare(Family.STRING, Formatting::declare);
    declare(Family.STRING, Urls::declare);
    declare(Family.STRING, Encodings::declare);
    declare(Family.STRING, Charsets::declare);
    declare(Family.HASH, Digests::declare);
    declare(Family.HASH, RowHashes::declare);
    declare(Family.HASH, Encryption::declare);
    declare(Family.ARRAY, ArraySearching::declare);
    declare(Family.ARRAY, ArraySets::declare);
    declare(Family.ARRAY, Sequences::declare);
    declare(Family.LAMBDA, ArrayLambdas::declare);
    declare(Family.LAMBDA, MapLambdas::declare);
    declare(Family.GENERATOR, Generators::declare);
    declare(Family.SYSTEM, SessionFunctions::declare);
    for (Declaration declaration : ALL) {
      for (String name : declaration.names()) {
        if (BY_NAME.put(name, declaration) != null) {
          throw new IllegalStateException("Declared twice: " + name);
        }
      }
    }
  }

  private Functions() {}

  public static Optional<Declaration> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)));
  }

  /** Returns every name and alias, in order. */
  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }

  public static List<Declaration> all() {
    return Collections.unmodifiableList(ALL);
  }

  private static void declare(Family family, Consumer<Declarations> functions) {
    functions.accept(new Declarations(family, ALL::add));
  }
}
