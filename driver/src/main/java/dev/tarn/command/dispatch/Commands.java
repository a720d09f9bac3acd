package dev.tarn.command.dispatch;

import dev.tarn.command.Command;
import dev.tarn.command.database.AlterDatabaseCommand;
import dev.tarn.command.database.CreateDatabaseCommand;
import dev.tarn.command.database.DescribeDatabaseCommand;
import dev.tarn.command.database.DropDatabaseCommand;
import dev.tarn.command.database.ShowCatalogsCommand;
import dev.tarn.command.database.ShowCurrentDatabaseCommand;
import dev.tarn.command.database.ShowDatabasesCommand;
import dev.tarn.command.database.UseDatabaseCommand;
import dev.tarn.command.inspect.DescribeColumnCommand;
import dev.tarn.command.inspect.DescribeFunctionCommand;
import dev.tarn.command.inspect.DescribeQueryCommand;
import dev.tarn.command.inspect.DescribeTableAsJsonCommand;
import dev.tarn.command.inspect.DescribeTableCommand;
import dev.tarn.command.inspect.ExplainCommand;
import dev.tarn.command.inspect.ShowColumnsCommand;
import dev.tarn.command.inspect.ShowCreateTableCommand;
import dev.tarn.command.inspect.ShowFunctionsCommand;
import dev.tarn.command.inspect.ShowPropertiesCommand;
import dev.tarn.command.inspect.ShowTablesCommand;
import dev.tarn.command.inspect.ShowTablesExtendedCommand;
import dev.tarn.command.maintain.AnalyzeTableCommand;
import dev.tarn.command.maintain.AnalyzeTablesCommand;
import dev.tarn.command.maintain.CacheTableCommand;
import dev.tarn.command.maintain.ClearCacheCommand;
import dev.tarn.command.maintain.RefreshPathCommand;
import dev.tarn.command.maintain.RefreshTableCommand;
import dev.tarn.command.maintain.UncacheTableCommand;
import dev.tarn.command.partition.AddPartitionsCommand;
import dev.tarn.command.partition.DropPartitionsCommand;
import dev.tarn.command.partition.RenamePartitionCommand;
import dev.tarn.command.partition.RepairTableCommand;
import dev.tarn.command.partition.SetPartitionLocationCommand;
import dev.tarn.command.partition.ShowPartitionsCommand;
import dev.tarn.command.session.DeclareVariablesCommand;
import dev.tarn.command.session.DescribeSettingsCommand;
import dev.tarn.command.session.DropVariableCommand;
import dev.tarn.command.session.ResetSettingsCommand;
import dev.tarn.command.session.SetSettingCommand;
import dev.tarn.command.session.SetVariablesCommand;
import dev.tarn.command.session.SetVariablesFromQueryCommand;
import dev.tarn.command.session.ShowSettingsCommand;
import dev.tarn.command.table.AlterTableCommand;
import dev.tarn.command.table.CreateTableCommand;
import dev.tarn.command.table.CreateTableLikeCommand;
import dev.tarn.command.table.DropTableCommand;
import dev.tarn.command.table.RenameTableCommand;
import dev.tarn.command.table.SetSerdeCommand;
import dev.tarn.command.table.SetTableLocationCommand;
import dev.tarn.command.view.AlterViewPropertiesCommand;
import dev.tarn.command.view.AlterViewQueryCommand;
import dev.tarn.command.view.AlterViewSchemaModeCommand;
import dev.tarn.command.view.CreateFileViewCommand;
import dev.tarn.command.view.CreateViewCommand;
import dev.tarn.command.write.InsertCommand;
import dev.tarn.command.write.LoadDataCommand;
import dev.tarn.command.write.TruncateTableCommand;
import dev.tarn.parser.statement.AddPartitions;
import dev.tarn.parser.statement.AlterDatabase;
import dev.tarn.parser.statement.AlterTable;
import dev.tarn.parser.statement.AlterViewProperties;
import dev.tarn.parser.statement.AlterViewQuery;
import dev.tarn.parser.statement.AlterViewSchemaMode;
import dev.tarn.parser.statement.AnalyzeTable;
import dev.tarn.parser.statement.AnalyzeTables;
import dev.tarn.parser.statement.CacheTable;
import dev.tarn.parser.statement.ClearCache;
import dev.tarn.parser.statement.CreateDatabase;
import dev.tarn.parser.statement.CreateFileView;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.parser.statement.CreateTableLike;
import dev.tarn.parser.statement.CreateView;
import dev.tarn.parser.statement.DeclareVariables;
import dev.tarn.parser.statement.DescribeColumn;
import dev.tarn.parser.statement.DescribeDatabase;
import dev.tarn.parser.statement.DescribeFunction;
import dev.tarn.parser.statement.DescribeQuery;
import dev.tarn.parser.statement.DescribeSettings;
import dev.tarn.parser.statement.DescribeTable;
import dev.tarn.parser.statement.DescribeTableAsJson;
import dev.tarn.parser.statement.DropDatabase;
import dev.tarn.parser.statement.DropPartitions;
import dev.tarn.parser.statement.DropTable;
import dev.tarn.parser.statement.DropVariable;
import dev.tarn.parser.statement.ExecuteImmediate;
import dev.tarn.parser.statement.Explain;
import dev.tarn.parser.statement.Insert;
import dev.tarn.parser.statement.LoadData;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.parser.statement.RefreshPath;
import dev.tarn.parser.statement.RefreshTable;
import dev.tarn.parser.statement.RenamePartition;
import dev.tarn.parser.statement.RenameTable;
import dev.tarn.parser.statement.RepairTable;
import dev.tarn.parser.statement.ResetSettings;
import dev.tarn.parser.statement.SetPartitionLocation;
import dev.tarn.parser.statement.SetSerde;
import dev.tarn.parser.statement.SetSetting;
import dev.tarn.parser.statement.SetTableLocation;
import dev.tarn.parser.statement.SetVariables;
import dev.tarn.parser.statement.SetVariablesFromQuery;
import dev.tarn.parser.statement.ShowCatalogs;
import dev.tarn.parser.statement.ShowColumns;
import dev.tarn.parser.statement.ShowCreateTable;
import dev.tarn.parser.statement.ShowCurrentDatabase;
import dev.tarn.parser.statement.ShowDatabases;
import dev.tarn.parser.statement.ShowFunctions;
import dev.tarn.parser.statement.ShowPartitions;
import dev.tarn.parser.statement.ShowProperties;
import dev.tarn.parser.statement.ShowSettings;
import dev.tarn.parser.statement.ShowTables;
import dev.tarn.parser.statement.ShowTablesExtended;
import dev.tarn.parser.statement.Statement;
import dev.tarn.parser.statement.StatementVisitor;
import dev.tarn.parser.statement.TruncateTable;
import dev.tarn.parser.statement.UncacheTable;
import dev.tarn.parser.statement.UseDatabase;

/** Chooses the command for each statement. */
final class Commands implements StatementVisitor<Command> {
  private Commands() {}

  static Command of(Statement statement) {
    return statement.accept(new Commands());
  }

  @Override
  public Command visit(QueryStatement statement) {
    return new QueryCommand(statement);
  }

  @Override
  public Command visit(Insert statement) {
    return new InsertCommand(statement);
  }

  @Override
  public Command visit(LoadData statement) {
    return new LoadDataCommand(statement);
  }

  @Override
  public Command visit(TruncateTable statement) {
    return new TruncateTableCommand(statement);
  }

  @Override
  public Command visit(AddPartitions statement) {
    return new AddPartitionsCommand(statement);
  }

  @Override
  public Command visit(DropPartitions statement) {
    return new DropPartitionsCommand(statement);
  }

  @Override
  public Command visit(RenamePartition statement) {
    return new RenamePartitionCommand(statement);
  }

  @Override
  public Command visit(SetPartitionLocation statement) {
    return new SetPartitionLocationCommand(statement);
  }

  @Override
  public Command visit(ShowPartitions statement) {
    return new ShowPartitionsCommand(statement);
  }

  @Override
  public Command visit(RepairTable statement) {
    return new RepairTableCommand(statement);
  }

  @Override
  public Command visit(CreateDatabase statement) {
    return new CreateDatabaseCommand(statement);
  }

  @Override
  public Command visit(AlterDatabase statement) {
    return new AlterDatabaseCommand(statement);
  }

  @Override
  public Command visit(DropDatabase statement) {
    return new DropDatabaseCommand(statement);
  }

  @Override
  public Command visit(UseDatabase statement) {
    return new UseDatabaseCommand(statement);
  }

  @Override
  public Command visit(ShowCatalogs statement) {
    return new ShowCatalogsCommand(statement);
  }

  @Override
  public Command visit(ShowCurrentDatabase statement) {
    return new ShowCurrentDatabaseCommand();
  }

  @Override
  public Command visit(ShowDatabases statement) {
    return new ShowDatabasesCommand(statement);
  }

  @Override
  public Command visit(DescribeDatabase statement) {
    return new DescribeDatabaseCommand(statement);
  }

  @Override
  public Command visit(CreateTable statement) {
    return new CreateTableCommand(statement);
  }

  @Override
  public Command visit(CreateTableLike statement) {
    return new CreateTableLikeCommand(statement);
  }

  @Override
  public Command visit(AlterTable statement) {
    return new AlterTableCommand(statement);
  }

  @Override
  public Command visit(SetTableLocation statement) {
    return new SetTableLocationCommand(statement);
  }

  @Override
  public Command visit(SetSerde statement) {
    return new SetSerdeCommand(statement);
  }

  @Override
  public Command visit(RenameTable statement) {
    return new RenameTableCommand(statement);
  }

  @Override
  public Command visit(DropTable statement) {
    return new DropTableCommand(statement);
  }

  @Override
  public Command visit(CreateView statement) {
    return new CreateViewCommand(statement);
  }

  @Override
  public Command visit(CreateFileView statement) {
    return new CreateFileViewCommand(statement);
  }

  @Override
  public Command visit(AlterViewQuery statement) {
    return new AlterViewQueryCommand(statement);
  }

  @Override
  public Command visit(AlterViewSchemaMode statement) {
    return new AlterViewSchemaModeCommand(statement);
  }

  @Override
  public Command visit(AlterViewProperties statement) {
    return new AlterViewPropertiesCommand(statement);
  }

  @Override
  public Command visit(ShowTables statement) {
    return new ShowTablesCommand(statement);
  }

  @Override
  public Command visit(ShowTablesExtended statement) {
    return new ShowTablesExtendedCommand(statement);
  }

  @Override
  public Command visit(ShowColumns statement) {
    return new ShowColumnsCommand(statement);
  }

  @Override
  public Command visit(ShowProperties statement) {
    return new ShowPropertiesCommand(statement);
  }

  @Override
  public Command visit(ShowCreateTable statement) {
    return new ShowCreateTableCommand(statement);
  }

  @Override
  public Command visit(ShowFunctions statement) {
    return new ShowFunctionsCommand(statement);
  }

  @Override
  public Command visit(DescribeTable statement) {
    return new DescribeTableCommand(statement);
  }

  @Override
  public Command visit(DescribeTableAsJson statement) {
    return new DescribeTableAsJsonCommand(statement);
  }

  @Override
  public Command visit(DescribeColumn statement) {
    return new DescribeColumnCommand(statement);
  }

  @Override
  public Command visit(DescribeQuery statement) {
    return new DescribeQueryCommand(statement);
  }

  @Override
  public Command visit(DescribeFunction statement) {
    return new DescribeFunctionCommand(statement);
  }

  @Override
  public Command visit(Explain statement) {
    return new ExplainCommand(statement);
  }

  @Override
  public Command visit(AnalyzeTable statement) {
    return new AnalyzeTableCommand(statement);
  }

  @Override
  public Command visit(AnalyzeTables statement) {
    return new AnalyzeTablesCommand(statement);
  }

  @Override
  public Command visit(CacheTable statement) {
    return new CacheTableCommand(statement);
  }

  @Override
  public Command visit(UncacheTable statement) {
    return new UncacheTableCommand(statement);
  }

  @Override
  public Command visit(ClearCache statement) {
    return new ClearCacheCommand();
  }

  @Override
  public Command visit(RefreshTable statement) {
    return new RefreshTableCommand(statement);
  }

  @Override
  public Command visit(RefreshPath statement) {
    return new RefreshPathCommand(statement);
  }

  @Override
  public Command visit(SetSetting statement) {
    return new SetSettingCommand(statement);
  }

  @Override
  public Command visit(ShowSettings statement) {
    return new ShowSettingsCommand(statement);
  }

  @Override
  public Command visit(DescribeSettings statement) {
    return new DescribeSettingsCommand();
  }

  @Override
  public Command visit(ResetSettings statement) {
    return new ResetSettingsCommand(statement);
  }

  @Override
  public Command visit(DeclareVariables statement) {
    return new DeclareVariablesCommand(statement);
  }

  @Override
  public Command visit(SetVariables statement) {
    return new SetVariablesCommand(statement);
  }

  @Override
  public Command visit(SetVariablesFromQuery statement) {
    return new SetVariablesFromQueryCommand(statement);
  }

  @Override
  public Command visit(DropVariable statement) {
    return new DropVariableCommand(statement);
  }

  @Override
  public Command visit(ExecuteImmediate statement) {
    return new ExecuteImmediateCommand(statement);
  }
}
