package dev.tarn.planner.resolve;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Coercion;
import dev.tarn.function.Declaration;
import dev.tarn.function.FunctionContext;
import dev.tarn.function.collection.Extraction;
import dev.tarn.function.core.GroupingFunctions;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Position;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Checkpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Resolves expressions, and finds the names and the fields in them. */
public final class ExpressionResolver {
  /** Functions that may be written without parentheses, unless a column has their name. */
  private static final Set<String> BARE_FUNCTIONS =
      Set.of(
          "current_date",
          "current_timestamp",
          "current_time",
          "current_path",
          "current_user",
          "user",
          "session_user");

  private final Surroundings surroundings;
  private final FunctionContext functions;
  private final Settings settings;

  public ExpressionResolver(Surroundings surroundings) {
    this.surroundings = surroundings;
    this.functions = surroundings.functions();
    this.settings = functions.settings();
  }

  public FunctionContext functions() {
    return functions;
  }

  public Term resolve(Expr expression, Scope scope) {
    Checkpoint.pass();
    return expression.accept(new TermResolver(this, scope));
  }

  /** Resolves a list in which a star stands for its columns. */
  public List<Term> resolveAll(List<Expr> expressions, Scope scope) {
    List<Term> terms = new ArrayList<>();
    for (Expr expression : expressions) {
      if (expression instanceof Expr.Star star) {
        terms.addAll(at(star.position(), () -> new StarExpansion(this, scope).expand(star)));
      } else {
        terms.add(resolve(expression, scope));
      }
    }
    return terms;
  }

  public RexNode condition(Expr expression, Scope scope, String clause) {
    Term term = resolve(expression, scope);
    if (term.type() != SimpleType.BOOLEAN && term.type() != SimpleType.VOID) {
      Condition mismatch =
          switch (clause) {
            case "ON" -> Condition.JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE;
            case "FILTER" -> Condition.INVALID_AGGREGATE_FILTER;
            default -> Condition.DATATYPE_MISMATCH;
          };
      throw mismatch.error(
          "The condition of "
              + clause
              + " must be BOOLEAN, but "
              + Quoting.name(term.label().get())
              + " is "
              + term.type().sql()
              + ".");
    }
    if (clause.equals("ON")) {
      SubqueryResolver.refuseNullTests(term.node());
    }
    return functions.cast(term.node(), SimpleType.BOOLEAN);
  }

  /** Resolves a generator's call to its array of structs, or gives nothing for any other call. */
  public Optional<Generator> generator(Expr expression, Scope scope) {
    if (!(expression instanceof Expr.Invocation call)) {
      return Optional.empty();
    }
    return functions
        .declarations()
        .apply(call.name())
        .filter(Declaration::isGenerator)
        .map(
            declaration ->
                new Generator(
                    at(
                            call.position(),
                            () ->
                                new CallResolver(
                                        this, call, scope.withoutUserFunctions("a generator"))
                                    .resolve())
                        .node(),
                    declaration.role() == Declaration.Role.OUTER_GENERATOR));
  }

  /** A generator's rows, and whether it gives a row of NULLs in place of none. */
  public record Generator(RexNode array, boolean outer) {}

  public static <T> T at(Position position, Supplier<T> resolution) {
    try {
      return resolution.get();
    } catch (TarnException e) {
      throw position.mark(e);
    }
  }

  public static RexNode requireOrderable(RexNode key, String use) {
    if (!Coercion.isOrderable(SparkType.typeOf(key))) {
      throw Condition.DATATYPE_MISMATCH.error(
          use
              + " needs values that can be ordered, and "
              + SparkType.typeOf(key).sql()
              + " cannot.");
    }
    return key;
  }

  public static TarnException unresolved(List<String> name, List<Attribute> columns) {
    return Condition.UNRESOLVED_COLUMN.error(
        "There is no column or variable "
            + Quoting.name(name)
            + " here."
            + Suggestions.didYouMean(
                name.get(name.size() - 1),
                columns.stream()
                    .filter(column -> !column.isFileFact())
                    .map(Attribute::name)
                    .toList()));
  }

  /** Returns whether a name, unless a column of FROM has it, is the call of a function. */
  public static boolean isBareFunction(List<String> name) {
    return name.size() == 1 && BARE_FUNCTIONS.contains(name.get(0).toLowerCase(Locale.ROOT));
  }

  Surroundings surroundings() {
    return surroundings;
  }

  Optional<Term> find(List<String> name, Scope scope) {
    return scope
        .find(name)
        .or(() -> new FileFacts(scope, settings).metadata(name))
        .or(() -> bareFunction(name))
        .or(() -> surroundings.outer(name).map(ExpressionResolver::labelledAsOuter))
        .or(() -> surroundings.variable(name))
        .map(
            match -> {
              Term term = match.term();
              for (String field : name.subList(match.parts(), name.size())) {
                term = field(term, field);
              }
              return term;
            });
  }

  private Optional<Lookup.Match> bareFunction(List<String> name) {
    String word = name.get(0).toLowerCase(Locale.ROOT);
    if (name.size() > 1) {
      return Optional.empty();
    } else if (word.equals("grouping__id")) {
      return Optional.of(
          new Lookup.Match(
              new Term(
                  functions.invoke(GroupingFunctions.GROUPING_ID),
                  () -> "grouping_id()",
                  name.get(0),
                  null),
              1));
    }
    return isBareFunction(name)
        ? Optional.of(
            new Lookup.Match(
                resolve(new Expr.Invocation(word, List.of(), Position.NONE), Scope.EMPTY), 1))
        : Optional.empty();
  }

  private static Lookup.Match labelledAsOuter(Lookup.Match match) {
    Term term = match.term();
    Attribute column = term.column();
    if (column == null) {
      return match;
    }
    String path = String.join(".", column.qualifiedName());
    return new Lookup.Match(
        new Term(term.node(), () -> "outer(" + path + ")", term.name(), column), match.parts());
  }

  Term field(Term base, String name) {
    RexNode node;
    if (base.type() instanceof StructType struct) {
      node = Extraction.field(base.node(), fieldIndex(struct, name));
    } else if (base.type() instanceof ArrayType array
        && array.elementType() instanceof StructType struct) {
      node = Extraction.fieldOfElements(base.node(), fieldIndex(struct, name));
    } else {
      return new Term(
          element(base, Literal.of(name)), () -> base.label().get() + "[" + name + "]", name, null);
    }
    return new Term(node, () -> base.label().get() + "." + name, name, null);
  }

  public int fieldIndex(StructType struct, String name) {
    int[] found =
        IntStream.range(0, struct.fields().size())
            .filter(i -> settings.sameName(struct.fields().get(i).name(), name))
            .toArray();
    if (found.length == 0) {
      throw Condition.FIELD_NOT_FOUND.error(
          "The struct has no field "
              + Quoting.name(name)
              + "."
              + Suggestions.didYouMean(name, struct.names()));
    } else if (found.length > 1) {
      throw Condition.AMBIGUOUS_REFERENCE_TO_FIELDS.error(
          "The struct has " + found.length + " fields named " + Quoting.name(name) + ".");
    }
    return found[0];
  }

  Term subscript(Term base, Term index) {
    boolean hasFields =
        base.type() instanceof StructType
            || (base.type() instanceof ArrayType array
                && array.elementType() instanceof StructType);
    if (hasFields
        && index.node() instanceof Literal literal
        && literal.value() instanceof String name) {
      return field(base, name).unnamed();
    } else if (base.type() instanceof StructType) {
      throw Condition.INVALID_EXTRACT_FIELD_TYPE.error(
          "A struct's field is chosen by a string literal, which "
              + Quoting.name(index.label().get())
              + " is not.");
    }
    return new Term(
        element(base, index.node()), () -> base.label().get() + "[" + index.label().get() + "]");
  }

  private RexNode element(Term base, RexNode key) {
    if (base.type() == SimpleType.VOID) {
      return Literal.NULL;
    } else if (!(base.type() instanceof ArrayType) && !(base.type() instanceof MapType)) {
      throw Condition.INVALID_EXTRACT_BASE_FIELD_TYPE.error(
          Quoting.name(base.label().get())
              + " is "
              + base.type().sql()
              + ", which has no fields or elements.");
    }
    return Extraction.subscript(functions, base.node(), key);
  }
}
