package dev.tarn.format;

import java.util.List;

/**
 * The id by which files know a column or a part of one, whatever it is called in them.
 *
 * @param children one for each of the type's children
 */
public record FieldId(int id, List<FieldId> children) {
  /** Stands for an element, a key or a value that has no id of its own. */
  public static final int NONE = -1;
}
