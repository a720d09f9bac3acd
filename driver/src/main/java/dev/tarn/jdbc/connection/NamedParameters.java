package dev.tarn.jdbc.connection;

import dev.tarn.jdbc.base.SqlErrors;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * Presents a prepared statement as a {@link CallableStatement}, the only JDBC interface that sets
 * parameters by name. Each such setter becomes the one that takes a position.
 */
final class NamedParameters implements InvocationHandler {
  private final TarnPreparedStatement statement;

  private NamedParameters(TarnPreparedStatement statement) {
    this.statement = statement;
  }

  static CallableStatement over(TarnPreparedStatement statement) {
    return (CallableStatement)
        Proxy.newProxyInstance(
            NamedParameters.class.getClassLoader(),
            new Class<?>[] {CallableStatement.class},
            new NamedParameters(statement));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    try {
      if (method.getName().equals("equals")) {
        return proxy == arguments[0];
      } else if (method.getDeclaringClass() != CallableStatement.class) {
        return method.invoke(statement, arguments);
      } else if (!method.getName().startsWith("set")) {
        throw SqlErrors.unsupported("An OUT parameter");
      }
      Class<?>[] signature = method.getParameterTypes();
      signature[0] = int.class;
      arguments[0] = statement.positionOf(String.valueOf(arguments[0]));
      return PreparedStatement.class
          .getMethod(method.getName(), signature)
          .invoke(statement, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
