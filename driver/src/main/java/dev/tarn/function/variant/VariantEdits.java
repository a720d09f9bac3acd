package dev.tarn.function.variant;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.VARIANT;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Arguments;
import dev.tarn.expression.Evaluator;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.Sizes;
import dev.tarn.value.Variant;
import dev.tarn.value.VariantCast;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/** Functions that return a changed copy of a variant. */
public final class VariantEdits {
  /** Changes the array or object that a path's last step starts from. */
  private interface Edit {
    Variant apply(Variant parent, Object step);
  }

  private VariantEdits() {}

  public static void declare(Declarations functions) {
    declareWithTry(
            functions,
            "variant_set(variant, path, value, create_if_missing = true)",
            "The variant with a value at a path.",
            VariantEdits::set)
        .forEach(Declaration::withNamedArguments);
    declareWithTry(
        functions,
        "variant_insert(variant, path, value)",
        "The variant with a new field, or with a new element before an index.",
        VariantEdits::insert);
    declareWithTry(
        functions,
        "variant_array_append(variant, path, value)",
        "The variant with a value added to the array at a path.",
        VariantEdits::append);
    functions.scalar(
        "variant_delete(variant, path...)",
        "The variant without the parts at the paths.",
        VariantEdits::delete);
    functions
        .scalar(
            "variant_strip_nulls(variant, include_arrays = true)",
            "The variant without the fields and elements that are null.",
            call ->
                call.takes(VARIANT, BOOLEAN)
                    .returns(VARIANT)
                    .java(
                        arguments ->
                            withoutNulls((Variant) arguments.value(0), arguments.asBoolean(1))))
        .withNamedArguments();
  }

  private static List<Declaration> declareWithTry(
      Declarations functions, String signature, String description, Evaluator edit) {
    Declaration plain =
        functions.scalar(signature, description, call -> takesValue(call).java(edit));
    Declaration trying =
        functions.scalar(
            "try_" + signature,
            "As "
                + plain.signature().name()
                + ", but gives NULL where the variant does not fit the path.",
            call ->
                takesValue(call)
                    .java(
                        arguments -> {
                          try {
                            return edit.evaluate(arguments);
                          } catch (TarnException e) {
                            if (e.condition() == Condition.VARIANT_PATH_TYPE_MISMATCH
                                || e.condition() == Condition.VARIANT_DUPLICATE_KEY) {
                              return null;
                            }
                            throw e;
                          }
                        }));
    return List.of(plain, trying);
  }

  private static OperationBuilder takesValue(Call call) {
    return call.cast(2, VARIANT).takes(VARIANT, STRING, VARIANT, BOOLEAN).returns(VARIANT);
  }

  private static Variant set(Arguments arguments) {
    boolean creates = arguments.asBoolean(3);
    return edit(
        (Variant) arguments.value(0),
        innerPath(arguments.asString(1)),
        0,
        creates,
        (parent, step) ->
            creates || VariantPath.child(parent, step) != null
                ? with(parent, step, (Variant) arguments.value(2))
                : parent);
  }

  private static Variant insert(Arguments arguments) {
    Variant value = (Variant) arguments.value(2);
    return edit(
        (Variant) arguments.value(0),
        innerPath(arguments.asString(1)),
        0,
        true,
        (parent, step) -> {
          if (VariantPath.child(parent, step) == null) {
            return with(parent, step, value);
          } else if (parent instanceof Variant.Items array) {
            List<Variant> items = new ArrayList<>(array.items());
            items.add((Integer) step, value);
            return new Variant.Items(items);
          }
          throw VariantCast.duplicateKey((String) step);
        });
  }

  private static Variant append(Arguments arguments) {
    VariantPath path = VariantPath.parse(arguments.asString(1), Condition.INVALID_VARIANT_PATH);
    UnaryOperator<Variant> longer =
        target -> {
          if (target instanceof Variant.Items array) {
            return with(array, array.items().size(), (Variant) arguments.value(2));
          }
          throw mismatch(path);
        };
    Variant root = (Variant) arguments.value(0);
    return path.steps().isEmpty()
        ? longer.apply(root)
        : edit(
            root,
            path,
            0,
            false,
            (parent, step) -> {
              Variant target = VariantPath.child(parent, step);
              return target == null ? parent : with(parent, step, longer.apply(target));
            });
  }

  private static RexNode delete(Call call) {
    return call.takes(VARIANT, STRING)
        .returns(VARIANT)
        .acceptingNull()
        .java(
            arguments -> {
              Variant root = (Variant) arguments.get(0);
              for (int i = 1; i < arguments.size() && root != null; i++) {
                VariantPath path = arguments.isNull(i) ? null : innerPath(arguments.asString(i));
                if (path != null && path.find(root) != null) {
                  root = edit(root, path, 0, false, VariantEdits::without);
                }
              }
              return root;
            });
  }

  private static Variant edit(
      Variant parent, VariantPath path, int depth, boolean creates, Edit last) {
    Object step = path.steps().get(depth);
    if (!(step instanceof Integer
        ? parent instanceof Variant.Items
        : parent instanceof Variant.Fields)) {
      throw mismatch(path);
    } else if (depth == path.steps().size() - 1) {
      return last.apply(parent, step);
    }
    Variant child = VariantPath.child(parent, step);
    if (child == null && !creates) {
      return parent;
    } else if (child == null) {
      child =
          path.steps().get(depth + 1) instanceof Integer
              ? new Variant.Items(List.of())
              : new Variant.Fields(new TreeMap<>());
    }
    return with(parent, step, edit(child, path, depth + 1, creates, last));
  }

  /** An array that is too short is filled with nulls. */
  private static Variant with(Variant parent, Object step, Variant child) {
    if (parent instanceof Variant.Items array) {
      int index = (Integer) step;
      List<Variant> items = new ArrayList<>(array.items());
      items.addAll(
          Collections.nCopies(
              Math.max(0, Sizes.checkedCount(index + 1L) - items.size()), Variant.Scalar.NULL));
      items.set(index, child);
      return new Variant.Items(items);
    }
    SortedMap<String, Variant> fields = new TreeMap<>(((Variant.Fields) parent).fields());
    fields.put((String) step, child);
    return new Variant.Fields(fields);
  }

  private static Variant without(Variant parent, Object step) {
    if (parent instanceof Variant.Items array) {
      List<Variant> items = new ArrayList<>(array.items());
      items.remove((int) step);
      return new Variant.Items(items);
    }
    SortedMap<String, Variant> fields = new TreeMap<>(((Variant.Fields) parent).fields());
    fields.remove((String) step);
    return new Variant.Fields(fields);
  }

  private static Variant withoutNulls(Variant variant, boolean inArrays) {
    if (variant instanceof Variant.Items array) {
      return new Variant.Items(
          array.items().stream()
              .filter(item -> !inArrays || !item.equals(Variant.Scalar.NULL))
              .map(item -> withoutNulls(item, inArrays))
              .toList());
    } else if (variant instanceof Variant.Fields object) {
      SortedMap<String, Variant> fields = new TreeMap<>(object.fields());
      fields.values().removeIf(Variant.Scalar.NULL::equals);
      fields.replaceAll((key, item) -> withoutNulls(item, inArrays));
      return new Variant.Fields(fields);
    }
    return variant;
  }

  private static VariantPath innerPath(String text) {
    VariantPath path = VariantPath.parse(text, Condition.INVALID_VARIANT_PATH);
    if (path.steps().isEmpty() || path.steps().size() > Variant.MAX_DEPTH) {
      throw Condition.INVALID_VARIANT_PATH.error(
          "The path needs from 1 to " + Variant.MAX_DEPTH + " steps after $.");
    }
    return path;
  }

  private static TarnException mismatch(VariantPath path) {
    return Condition.VARIANT_PATH_TYPE_MISMATCH.error(
        "The path "
            + BadRecords.excerpt(path.text())
            + " needs an array or an object where the variant has something else.");
  }
}
