package dev.tarn.function;

import dev.tarn.api.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * One function: what users are told about it, and the rule that turns a call into an expression.
 */
public final class Declaration {
  private final Family family;
  private final Role role;
  private final Signature signature;
  private final String description;
  private Resolver resolver;
  private UnaryOperator<List<Argument>> alignment = UnaryOperator.identity();
  private final List<String> names = new ArrayList<>();
  private boolean takesNamedArguments;
  private Labeller labeller = Declaration::callLabel;

  private TypedLabeller typedLabeller = (name, arguments, types) -> null;

  /** Where a function may be used. */
  public enum Role {
    SCALAR,
    /** With GROUP BY or with OVER. */
    AGGREGATE,
    /** Only with OVER. */
    WINDOW,
    /** Its expression is an array of structs, each of which becomes a row. */
    GENERATOR,
    /** A generator that gives a row of NULLs in place of no rows. */
    OUTER_GENERATOR
  }

  /** Checks and converts a call's arguments, and returns the expression that computes it. */
  public interface Resolver {
    RexNode resolve(Call call);
  }

  /** Words the label of a result column from the name used and the labels of the arguments. */
  public interface Labeller {
    String label(String name, List<String> arguments);
  }

  /** Words a label that depends on the types of the arguments, or gives null for the usual one. */
  public interface TypedLabeller {
    @Nullable String label(String name, List<String> arguments, List<DataType> types);
  }

  Declaration(Family family, Role role, String signature, String description, Resolver resolver) {
    this.family = family;
    this.role = role;
    this.signature = Signature.parse(signature);
    this.description = description;
    this.resolver = resolver;
    names.add(this.signature.name());
  }

  /** Returns the usual label, {@code name(arguments)}. */
  public static String callLabel(String name, List<String> arguments) {
    return name + "(" + String.join(", ", arguments) + ")";
  }

  /** Adds other names for the function. */
  public Declaration alias(String... aliases) {
    names.addAll(List.of(aliases));
    return this;
  }

  /** Lets a call name its arguments. The parameters must then have Spark's names. */
  public Declaration withNamedArguments() {
    takesNamedArguments = true;
    return this;
  }

  /** Sets the label, where Spark's is not {@code name(arguments)}. */
  public Declaration labelled(Labeller newLabeller) {
    labeller = newLabeller;
    return this;
  }

  /** Sets the label for those types of argument for which Spark calls another function. */
  public Declaration labelledByType(TypedLabeller newLabeller) {
    typedLabeller = newLabeller;
    return this;
  }

  /** Makes the label of a call with this many arguments show one more, as Spark's does. */
  public Declaration labelledWithDefault(int given, String shown) {
    return labelled(
        (name, arguments) ->
            callLabel(
                name,
                arguments.size() == given
                    ? Stream.concat(arguments.stream(), Stream.of(shown)).toList()
                    : arguments));
  }

  /** Puts a rule that holds for many functions around this one's own. */
  public void surround(
      UnaryOperator<List<Argument>> newAlignment, UnaryOperator<Resolver> wrapper) {
    alignment = newAlignment;
    resolver = wrapper.apply(resolver);
  }

  /** Returns the arguments as the function, on any engine, is to be given them. */
  public List<Argument> aligned(List<Argument> arguments) {
    return alignment.apply(arguments);
  }

  public Family family() {
    return family;
  }

  public Role role() {
    return role;
  }

  public boolean isGenerator() {
    return role == Role.GENERATOR || role == Role.OUTER_GENERATOR;
  }

  public boolean takesNamedArguments() {
    return takesNamedArguments;
  }

  public Signature signature() {
    return signature;
  }

  public String description() {
    return description;
  }

  /** Returns the main name followed by the aliases. */
  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  public String label(String name, List<String> arguments, List<DataType> types) {
    String typed = typedLabeller.label(name, arguments, types);
    return typed != null ? typed : labeller.label(name, arguments);
  }

  Resolver resolver() {
    return resolver;
  }
}
