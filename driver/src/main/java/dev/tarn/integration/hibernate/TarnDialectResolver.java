package dev.tarn.integration.hibernate;

import dev.tarn.jdbc.base.Product;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Hibernate finds this as a service, and so needs no setting for the dialect. */
public final class TarnDialectResolver implements DialectResolver {
  private static final long serialVersionUID = 1L;

  @Override
  public @Nullable Dialect resolveDialect(DialectResolutionInfo database) {
    return Product.NAME.equals(database.getDatabaseName()) ? TarnDialect.of(database) : null;
  }
}
