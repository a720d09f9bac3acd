package dev.tarn.spi;

import java.time.ZoneId;

/**
 * What a client must know of its session.
 *
 * @param database the current database
 * @param readOnly whether writes are refused
 * @param doubleQuotedIdentifiers whether double quotes make a name and not a string
 * @param zone the zone in which TIMESTAMP values are read and shown
 * @param writes how many of this session's statements have changed the warehouse or its files
 * @param hasUncommittedWrites whether closing the session would roll some back
 */
public record SessionState(
    String database,
    boolean readOnly,
    boolean doubleQuotedIdentifiers,
    ZoneId zone,
    long writes,
    boolean autoCommit,
    boolean serializable,
    boolean hasUncommittedWrites) {}
