// For each test runner, a small project whose test checks that `total` gives 2. `RESULT` stands for what it gives.
// `needs` are the programs that must be on the path, and `npm` a package that is installed for it.

const PYTHON = { 'shop/__init__.py': '', 'shop/core.py': 'def total():\n    return RESULT\n' };
const DJANGO = {
  ...PYTHON,
  'manage.py': `import os, sys\nfrom django.core.management import execute_from_command_line
os.environ["DJANGO_SETTINGS_MODULE"] = "shop.settings"\nexecute_from_command_line(sys.argv)\n`,
  'shop/settings.py': 'SECRET_KEY = "a"\nDATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3"}}\n',
};
const PLAIN_TEST = 'from shop.core import total\ndef test_total():\n    assert total() == 2\n';
const classTest = (module) => `from ${module} import TestCase\nfrom shop.core import total
class TotalTest(TestCase):\n    def test_total(self):\n        self.assertEqual(total(), 2)\n`;

/** In a package below the root, so that the line has to change folders. */
function script(tool, version, head, opening = "test('total', () => {") {
  const isModule = head.startsWith('import');
  const core = isModule ? "import { total } from './core.js';" : "const { total } = require('./core.js');";
  return {
    npm: version && [tool, version],
    files: {
      'web app/package.json': JSON.stringify({ devDependencies: version ? { [tool]: version } : {} }),
      'web app/core.js': 'function total() { return RESULT; }\nmodule.exports = { total };\n',
      [`web app/core.test.${isModule ? 'mjs' : 'js'}`]: `${head}\n${core}\n${opening} if (total() !== 2) throw new Error(); });\n`,
    },
  };
}

const java = (junit) => ({
  'core/src/main/java/shop/Core.java':
    'package shop;\npublic class Core { public static int total() { return RESULT; } }\n',
  'core/src/test/java/shop/OtherTest.java': `package shop;\npublic class OtherTest { @${junit}.Test public void other() {} }\n`,
  'web/src/test/java/shop/Totals.java': `package shop;\nimport ${junit}.Test;
public class Totals { @Test public void adds() { if (Core.total() != 2) throw new Error(); } }\n`,
});
const plugin = (name, version, rest = '') =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version>${rest}</plugin>`;
const dependency = (group, name, version) =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;
const pom = (name, rest) =>
  `<project><modelVersion>4.0.0</modelVersion><artifactId>${name}</artifactId>${rest}</project>`;
/** Maven 3.8 would add a version of 2006. */
const UTILITIES = `<dependencies>${dependency('org.codehaus.plexus', 'plexus-utils', '4.0.2')}</dependencies>`;
const PARENT = '<parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent>';
const GRADLE_BUILD = `subprojects {\n  apply plugin: 'java'
  dependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }\n}\n`;

const GO = {
  'svc/go.mod': 'module shop\n',
  'svc/core/core.go': 'package core\n\nfunc total() int { return RESULT }\n',
};
const GO_TEST = 'package core\n\nimport "testing"\n\nfunc TestTotal(t *testing.T) { if total() != 2 { t.Fail() } }\n';
const CRATE = {
  'Cargo.toml': '[workspace]\nmembers = ["shop"]\n',
  'shop/Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
  'shop/src/lib.rs': 'pub fn total() -> u8 { RESULT }\n',
};
const RUBY = { 'lib/core.rb': 'def total\n  RESULT\nend\n' };
const NATIVE = {
  'core.c': 'int total(void) { return RESULT; }\n',
  'test_core.c': 'int total(void);\nint main(void) { return total() != 2; }\n',
};

/**
 * The SDK brings VSTest, which reads and applies the filter, but no framework. This stands in for one, so that the
 * project needs no package: it offers each `[Fact]` under its full name.
 */
const TEST_ADAPTER = `using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;
public class FactAttribute : Attribute {}
[FileExtension(".dll"), DefaultExecutorUri(Id), ExtensionUri(Id)]
public class Adapter : ITestDiscoverer, ITestExecutor {
  const string Id = "executor://facts";
  public void Cancel() {}
  public void DiscoverTests(IEnumerable<string> a, IDiscoveryContext b, IMessageLogger c, ITestCaseDiscoverySink d) {}
  public void RunTests(IEnumerable<TestCase> a, IRunContext b, IFrameworkHandle c) {}
  public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle) {
    var filter = context.GetTestCaseFilter(["FullyQualifiedName"], _ => TestCaseProperties.FullyQualifiedName);
    foreach (var source in sources)
      foreach (var method in System.Reflection.Assembly.LoadFrom(source).GetTypes().SelectMany(type => type.GetMethods())) {
        var test = new TestCase(method.DeclaringType.FullName + "." + method.Name, new Uri(Id), source);
        if (!method.IsDefined(typeof(FactAttribute), false) || filter?.MatchTestCase(test, _ => test.FullyQualifiedName) == false) continue;
        var result = new TestResult(test) { Outcome = TestOutcome.Passed };
        try { method.Invoke(Activator.CreateInstance(method.DeclaringType), null); } catch { result.Outcome = TestOutcome.Failed; }
        handle.RecordResult(result);
      }
  }
}
`;
const csproj = (rest) =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>${rest}</Project>`;

export const RUNNERS = {
  'pytest, in a test that imports unittest.mock': {
    needs: 'python',
    files: { ...PYTHON, 'tests/test_core.py': `from unittest.mock import Mock\n${PLAIN_TEST}` },
  },
  'pytest-django': {
    needs: 'python django-admin',
    files: {
      ...DJANGO,
      'pytest.ini': '[pytest]\nDJANGO_SETTINGS_MODULE = shop.settings\n',
      'shop/test_core.py': `import pytest\n${PLAIN_TEST.replace('def ', '@pytest.mark.django_db\ndef ')}`,
    },
  },
  Django: { needs: 'python django-admin', files: { ...DJANGO, 'shop/tests.py': classTest('django.test') } },
  unittest: { needs: 'python', files: { ...PYTHON, 'tests/test_core.py': classTest('unittest') } },
  'node:test': script('node', undefined, "const test = require('node:test');"),
  Vitest: script('vitest', '4.0.18', "import { test } from 'vitest';"),
  Jest: script('jest', '29.7.0', ''),
  Mocha: script('mocha', '10.8.2', '', "it('total', () => {"),
  AVA: script('ava', '6.2.0', "const test = require('ava');", "test('total', (t) => { t.pass();"),
  Playwright: script('@playwright/test', '1.49.1', "const { test } = require('@playwright/test');"),
  Go: { needs: 'go', files: { ...GO, 'svc/core/core_test.go': GO_TEST } },
  'Go, with a build tag': { needs: 'go', files: { ...GO, 'svc/core/core_test.go': `//go:build slow\n\n${GO_TEST}` } },
  'Cargo, a module under another name': {
    needs: 'cargo',
    files: {
      ...CRATE,
      'shop/src/lib.rs': `${CRATE['shop/src/lib.rs']}#[cfg(test)]\n#[path = "unit/total_tests.rs"]\nmod checks;\n`,
      'shop/src/unit/total_tests.rs': '#[test]\nfn adds() { assert_eq!(crate::total(), 2); }\n',
    },
  },
  'Cargo, an integration test': {
    needs: 'cargo',
    files: { ...CRATE, 'shop/tests/it/main.rs': '#[test]\nfn adds() { assert_eq!(shop::total(), 2); }\n' },
  },
  'Maven, two modules': {
    needs: 'mvn',
    files: {
      ...java('org.junit.jupiter.api'),
      'pom.xml': pom(
        'shop',
        `<groupId>shop</groupId><version>1</version><packaging>pom</packaging>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<modules><module>core</module><module>web</module></modules><dependencies>${dependency('org.junit.jupiter', 'junit-jupiter', '5.11.4')}</dependencies>
<build><plugins>${plugin('resources', '3.3.1')}${plugin('compiler', '3.13.0')}${plugin('surefire', '3.5.2', UTILITIES)}</plugins></build>`,
      ),
      'core/pom.xml': pom('core', PARENT),
      'web/pom.xml': pom('web', `${PARENT}<dependencies>${dependency('shop', 'core', '1')}</dependencies>`),
    },
  },
  'Gradle, two modules': {
    needs: 'gradle',
    files: {
      ...java('org.junit'),
      'gradle.properties': 'org.gradle.daemon=false\n',
      'settings.gradle': "include 'core', 'web'\n",
      'build.gradle': GRADLE_BUILD,
      'web/build.gradle': "dependencies { implementation project(':core') }\n",
    },
  },
  'dotnet, two projects': {
    needs: 'dotnet',
    files: {
      'nuget.config': '<configuration><packageSources><clear /></packageSources></configuration>',
      'Facts/Facts.TestAdapter.csproj': csproj(
        '<ItemGroup><Reference Include="$(MSBuildExtensionsPath)Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" /></ItemGroup>',
      ),
      'Facts/Adapter.cs': TEST_ADAPTER,
      'Shop/Shop.csproj': csproj(''),
      'Shop/Core.cs': 'namespace Shop;\npublic class Core { public static int total() => RESULT; }\n',
      'Shop.Tests/Shop.Tests.csproj': csproj(
        `<PropertyGroup><IsTestProject>true</IsTestProject><GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles><GenerateDependencyFile>false</GenerateDependencyFile></PropertyGroup>
<ItemGroup><ProjectReference Include="../Shop/Shop.csproj;../Facts/Facts.TestAdapter.csproj" />
<Reference Include="$(MSBuildExtensionsPath)testhost.dll;$(MSBuildExtensionsPath)Microsoft.TestPlatform.CrossPlatEngine.dll" /></ItemGroup>`,
      ),
      'Shop.Tests/Totals.cs':
        'namespace Shop.Tests;\npublic class Totals { [Fact] public void Adds() { if (Core.total() != 2) throw new Exception(); } }\n',
      'Shop.Tests/OtherTests.cs':
        'namespace Shop.Tests;\npublic class OtherTests { [Fact] public void Other() { throw new Exception(); } }\n',
    },
  },
  Swift: {
    needs: 'swift',
    files: {
      'kit/Package.swift': `// swift-tools-version:5.5\nimport PackageDescription
let package = Package(name: "Shop", targets: [.target(name: "Shop"), .testTarget(name: "ShopTests", dependencies: ["Shop"])])\n`,
      'kit/Sources/Shop/Core.swift': 'public func total() -> Int { return RESULT }\n',
      'kit/Tests/ShopTests/CoreTests.swift':
        'import XCTest\nimport Shop\nfinal class CoreTests: XCTestCase {\n  func testAdds() { XCTAssertEqual(total(), 2) }\n}\n',
    },
  },
  RSpec: {
    needs: 'bundle rspec',
    files: {
      ...RUBY,
      Gemfile: "gem 'rspec'\n",
      'spec/core_spec.rb': "require 'core'\nRSpec.describe('core') { it('adds') { expect(total()).to eq(2) } }\n",
    },
  },
  Rake: {
    needs: 'bundle rake',
    files: {
      ...RUBY,
      Gemfile: "gem 'rake'\ngem 'minitest'\n",
      Rakefile: "require 'rake/testtask'\nRake::TestTask.new\n",
      'test/test_core.rb':
        "require 'minitest/autorun'\nrequire 'core'\nclass TestCore < Minitest::Test\n  def test_adds\n    assert_equal 2, total()\n  end\nend\n",
    },
  },
  PHPUnit: {
    needs: 'phpunit',
    links: { 'vendor/bin/phpunit': 'phpunit' },
    files: {
      'composer.json': '{}',
      'core.php': '<?php\nfunction total() { return RESULT; }\n',
      'tests/CoreTest.php': `<?php\nrequire __DIR__ . '/../core.php';
class CoreTest extends PHPUnit\\Framework\\TestCase { function testAdds() { $this->assertSame(2, total()); } }\n`,
    },
  },
  Mix: {
    needs: 'mix',
    files: {
      'mix.exs':
        'defmodule Shop.MixProject do\n  use Mix.Project\n  def project, do: [app: :shop, version: "0.1.0"]\nend\n',
      'lib/core.ex': 'defmodule Core do\n  def total(), do: RESULT\nend\n',
      'test/test_helper.exs': 'ExUnit.start()\n',
      'test/core_test.exs':
        'defmodule CoreTest do\n  use ExUnit.Case\n  test "adds" do\n    assert Core.total() == 2\n  end\nend\n',
    },
  },
  prove: {
    needs: 'prove',
    files: {
      'lib/Core.pm': 'package Core;\nsub total { RESULT }\n1;\n',
      't/core.t': 'use Test::More;\nuse Core;\nis(Core::total(), 2);\ndone_testing;\n',
    },
  },
  Busted: {
    needs: 'busted',
    files: {
      'core.lua': 'local M = {}\nfunction M.total() return RESULT end\nreturn M\n',
      'spec/core_spec.lua': 'local core = require("core")\nit("adds", function() assert.equal(2, core.total()) end)\n',
    },
  },
  Bats: {
    needs: 'bats',
    files: {
      'core.sh': 'total() {\n  echo RESULT\n}\n',
      'test/core.bats': 'source core.sh\n@test "adds" {\n  [ "$(total)" = 2 ]\n}\n',
    },
  },
  Make: { needs: 'make cc', files: { ...NATIVE, Makefile: 'test:\n\tcc core.c test_core.c -o check && ./check\n' } },
  CMake: {
    needs: 'cmake cc',
    files: {
      ...NATIVE,
      'CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.17)\nproject(shop C)\nenable_testing()\nadd_executable(check core.c test_core.c)\nadd_test(NAME check COMMAND check)\n',
    },
  },
};
