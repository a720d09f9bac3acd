package dev.tarn.expression;

import org.jspecify.annotations.Nullable;

/**
 * How an operation is computed. The Java form defines it: constants, partition filters and lambdas
 * use that. The SQL form is a faster way to the same answer inside DuckDB.
 *
 * <p>A template is a DuckDB expression of exactly the operation's type, in which:
 *
 * <ul>
 *   <li>{@code $0}, {@code $1}, … are the operands. One may be repeated, and needs no parentheses.
 *   <li>{@code $type} is DuckDB's name for the operation's type.
 *   <li>{@code $java} calls the Java form, for the rare values and the errors: {@code CASE WHEN $1
 *       = 0 THEN $java ELSE $0 / $1 END}.
 * </ul>
 *
 * <p>A template never holds a user's text; that goes in as an operand. In DuckDB a struct's fields
 * are named {@code f0}, {@code f1}, …, both timestamp types are TIMESTAMP in UTC, year-month and
 * day-time intervals are INTEGER and BIGINT, a calendar interval is a struct of its three parts,
 * and VOID is INTEGER.
 *
 * @param sparkTemplate the same for a Spark cluster: a primary expression of Spark SQL, in which
 *     {@code $$} is a dollar sign and there is no {@code $java}
 * @param strict whether a NULL operand gives NULL without the evaluator being called
 * @param deterministic whether equal operands always give equal results
 */
public record Implementation(
    Evaluator evaluator,
    @Nullable String template,
    @Nullable String sparkTemplate,
    boolean strict,
    boolean deterministic) {}
