/**
 * The operators of a plan that Calcite does not have in Spark's form. A plan also uses Calcite's
 * logical project, filter, join, sort, union, intersect and minus. Its fields are named by {@link
 * dev.tarn.expression.ColumnRef} ids, so no two that are visible together share a name.
 *
 * <p>A join whose {@code getVariablesSet()} is not empty is lateral. A sort's offset and fetch are
 * BIGINT literals. Window functions occur only as whole expressions of a project.
 */
@NullMarked
package dev.tarn.planner.rel;

import org.jspecify.annotations.NullMarked;
