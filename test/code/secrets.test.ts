import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { findLiteral } from '../../src/code/query/literal.ts';
import { findRoutes } from '../../src/code/query/routes/routes.ts';
import { termKey } from '../../src/code/scan/keys.ts';
import { maskSecrets } from '../../src/code/secrets.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';

const masked = (path, text) => maskSecrets(path, Buffer.from(text)).toString();

// Each secret stands between « and ».
const SECRETS = [
  ['config.php', '<?php\n$senha = "«canary»";\ndefine("DB_PASSWORT", "«canary»");\n$campo = ["senha" => "Senha"];'],
  ['users.acl', 'user app on >«canary» ~* +@all\n'],
  ['user-data.yml', 'chpasswd:\n  list: |\n    root:«canary»\n    app:«canary»\n  expire: false\n'],
  ['users.sql', 'CREATE USER app IDENTIFIED BY «canary»;'],
  ['map.bat', 'net use Z: \\\\host\\share /user:app «canary»\r\n'],
  ['config/secrets.yml', 'production:\r\n  stripe: «canary»\r\n  port: 80\r\n  list:\r\n    - «canary two»\r\n'],
  ['config/database.yml', 'username: app\npassword: «canary horse battery» # old\n'],
  ['config.yml', 'cookie_key: «canaryXabAMjlXJtXjghSmhYpGU»\ndsn: app:«canary»@tcp(db)/app\nldap_pword: «canary»'],
  ['Seed.java', 'new UsernamePasswordToken("admin", "«canary»");\nuser.password(encoder.encode("«canary»"));'],
  ['Seed.cs', 'var settings = "{\\"Id\\": \\"a\\", \\"PrivateKey\\" : \\"«canary»\\"}";'],
  ['parameters.yaml', 'env(DATABASE_PASSWORD): «canary»\nsslpassword: «canary»\nhash_seed: «canary1a2b3c4d5e»'],
  ['pgpassfile', 'db:5432:*:app:«canary»'],
  ['userlist.txt', '"app" "«canary»"'],
  ['site.conf', 'SetEnv DATABASE_PASSWORD «canary»'],
  ['csrf.go', 'csrf.Protect([]byte("«canary»"))'],
  ['mail.go', 'gomail.NewDialer("host", 587, "bob", "«canary»")'],
  ['auth.go', 'gin.BasicAuth(gin.Accounts{"admin": "«canary»"})\ntoken.SignedString([]byte("«canary»"))'],
  ['bind.py', "ldap.simple_bind_s('cn=a', '«canary»')\nurl = 'odbc_connect=UID%3Dsa%3BPWD%3D«canary»%3B'"],
  ['session.js', 'use(session({ keys: ["«canary»", "«canary»"] }));\nAES.encrypt(text, "«canary»");'],
  ['env.js', 'clean({ JWT_SECRET: str({ devDefault: "«canary»" }) });'],
  ['terraform.tfvars', 'region = "north"\ndb_password = "«canary»"'],
  ['.mcp.json', '{"command": "x", "args": ["--token", "«canary123456»"], "env": {"DB_PASSWORD": "«canary»"}}'],
  ['appsettings.json', '{"Db": "Server=db;Password=«canary»;Port=1", "ApiKey": "«canary»"}'],
  ['application.properties', 'spring.datasource.password=«canary»\nspring.datasource.username=app'],
  ['web.config', '<add key="SmtpPassword" value="«canary»"/><password>«canary»</password>'],
  ['compose.yml', 'environment:\n  - POSTGRES_PASSWORD=«canary»\n  - URL=postgres://app:«canary»@db/app'],
  ['pod.yaml', '- name: DB_PASSWORD\n  value: «canary»\n'],
  ['db.yaml', 'kind: Secret\nmetadata:\n  name: db\ndata:\n  first: «canary»\ntype: Opaque\n'],
  ['app.yml', 'private_key: |\n  «canary»\nname: x\n'],
  ['settings.py', 'SECRET_KEY = "«canary-!x»"\npassword: str = \'«canary»\'\nos.getenv("DB_PASSWORD", "«canary»")'],
  ['db.php', "<?php return ['password' => '«canary»'];"],
  ['client.go', 'apiKey := "«canary»"\nconst x = "«ghp_canary0123456789abcdefgh»"'],
  ['Db.java', 'source.setPassword("«canary»"); h.put("Authorization", "Bearer «canary12345678»");'],
  ['client.js', "new Client({ authToken: '«canary»', key: `«canary0a1b2c3d4e»` })"],
  ['key.c', '#define API_KEY "«canary»"'],
  ['deploy.sh', 'export DB_PASSWORD=«canary»\nmysql --password=«canary» app'],
  ['Dockerfile', 'ENV API_TOKEN=«canary» PORT=80\nENV DB_PASSWORD «canary»'],
  ['redis.conf', 'port 6379\nrequirepass «canary»\n'],
  ['compose.yml', 'command: redis-server --requirepass «canary»\nenv:\n  - ROOT_PASSWORD=${GIVEN:-«canary»}'],
  ['appsettings.json', '{"Jwt": {"Issuer": "shop", "Key": "«canary»"}}'],
  ['main.tf', 'variable "db_password" {\n  type = string\n  default = "«canary»"\n}'],
  ['build.gradle', 'release {\n  storePassword "«canary»"\n}'],
  ['Db.java', 'url = "jdbc:mysql://db/app?user=a&password=«canary7»"; props.put("password", "«canary»");'],
  ['db.go', 'dsn := "root:«canary»@tcp(db)/app"\nvar jwtSecret = []byte("«canary»")'],
  ['mail.py', 'PASSWORD = """«canary»"""\nJWT_SECRET = (\n  "«canary»"\n)'],
  ['log.py', 'init(dsn="https://«canary0123456789ab»@o1.ingest.sentry.io/1")'],
  ['wp-config.php', "<?php define('AUTH_SALT', '«canary a$b|c»');"],
  ['cells.ipynb', '{"cells": [{"cell_type": "code", "source": ["api_key = \\"«canary»\\""]}]}'],
  ['users.sql', "CREATE USER app IDENTIFIED BY '«canary»';"],
  ['run.sh', 'mysql -u root -p«canary» app\ncurl -u admin:«canary» host\nsshpass -p «canary» ssh host'],
  ['conf.py', 'SECRET_KEY = env("SECRET_KEY", default="«canary»")\nAPI_KEY = os.environ.get("K") or "«canary»"'],
  ['conf.py', 'password: str | None = "«canary»"\np.add_argument("--password", default="«canary»")'],
  ['conf.py', 'API_KEYS = ["«canary0a1b2c3d»", "«canary4e5f6a7b»"]\nconnect("host=db password=«canary7» dbname=x")'],
  ['conf.ts', "const c = { password: process.env.PW ?? '«canary»', clientSecret:\n  '«canary»' };"],
  ['conf.rb', "config.pepper = ENV.fetch('PEPPER') { '«canary»' }"],
  ['conf.rs', 'const API_KEY: &\'static str = "«canary»";\nlet password = var("PW").unwrap_or("«canary»".into());'],
  ['conf.go', 'const dbPassword string = "«canary»"\nvar p = flag.String("password", "«canary»", "what it is")'],
  ['Conf.cs', 'public string ApiKey { get; set; } = "«canary»";'],
  ['Conf.java', '@Value("${jwt.secret:«canary»}") String given;'],
  ['conf.swift', 'request.setValue("«canary»", forHTTPHeaderField: "X-API-Key")'],
  ['call.py', 'get(url, auth=("admin", "«canary»"))\nsmtp.login("me", "«canary»")\njwt.encode(claims, "«canary»")'],
  ['Call.java', 'import java.sql.*;\nc = DriverManager.getConnection(url(), "root", "«canary»");'],
  ['call.rs', 'let key = Key::from(decode("«canary1a2b3c4d5e6f7g8h9i»"));'],
  ['shapes.js', "// old password: «canary7»\nconst hook = '«whsec_canary0123456789ab»';"],
  ['values.yaml', 'password:\n  «canary»\nadminPassword: &pw «canary»\nargs:\n  - --password\n  - «canary»\n'],
  ['pod.yaml', '- {name: API_TOKEN, value: «canary»}\n- value: «canary»\n  name: DB_PASSWORD\n'],
  ['beans.xml', '<p name="password"><value>«canary»</value></p><password><![CDATA[«canary»]]></password>'],
  ['Info.plist', '<key>API_KEY</key>\n<string>«canary»</string>'],
  ['res/values/strings.xml', '<string name="maps_key" translatable="false">«canary1a2b3c4d5e6f7g8h9i»</string>'],
  ['main.tf', 'shared_secret = <<EOT\n«canary»\nEOT\n'],
  ['Makefile', 'DB_PASSWORD ?= «canary»\n'],
  [
    'ci.sh',
    'password=«canary»\ndocker login -u me -p «canary» host\necho root:«canary» | chpasswd\nx --api-key «canary»',
  ],
  ['secrets/db_password.txt', '«canary»\n'],
  ['users.csv', 'name,Password,role\r\nAnn,«canary»,admin\r\n"Bo, ""Jr""\nof Leeds","«canary,b»",user\r\n'],
  ['keys.tsv', 'service\tSecret access key\nmail\t«canary»'],
  ['settings.csv', 'name;value\nsmtp_password;«canary7»\nport;8080\n'],
  ['staging.md', '| User | Password |\n| --- | --- |\n| admin | `«canary»` |\n\n- **API key:** `«canary»`\n'],
  ['login.feature', 'Given these users:\n  | name | password |\n  | ann  | «canary» |\n'],
  ['logins.txt', 'user: ann\npassword: «canary7»\n'],
  [
    'seed.sql',
    "INSERT INTO users (at, `password`, name) VALUES (now(), '«canary»', 'O''Hara'),\n(1, '«canary»', 'b');",
  ],
  ['seed.py', 'run("""insert into settings values\n  (\'smtp_password\', \'«canary7»\')""")'],
  ['seed.sql', "INSERT INTO users (id, password) VALUES ('1'::uuid, crypt('«canary»', gen_salt('bf')));"],
  ['.env', 'DATABASE_CREDENTIALS=«app:canary»\nSECRET_KEY=«#$k%v6*(canary&q@canary)m4c»\nPORT=80'],
  ['run.sh', 'export SECRET_KEY=«k6-canary&q)canary»\nexport BASIC_AUTH="«app:canary»"'],
  ['install.md', 'Set it:\n\n```yaml\ndb:\n  password: «canaryWord»\n```\n'],
  ['data.dump', 'COPY users (id, password) FROM stdin;\n1\t«\\\\x2432622431322433»\n2\t«canary»\n\\.\n'],
  ['dump.sql', 'COPY public.users (id, password) FROM stdin;\n1\t«canary»\n2\t\\N\n\\.\n'],
  ['boot.rb', "ENV['SMTP_PASSWORD'] ||= '«canary»'\nlet(:password) { '«canary»' }\npassword { '«canary»' }"],
  ['conf.py', 'user, password = "admin", "«canary»"\nenv = Env(DB_PASSWORD=(str, "«canary»"))'],
  ['seed.php', "<?php User::create(['password' => bcrypt('«canary»')]);"],
  ['keys.go', 'var jwtKey = []byte("«canary»")\nu := url.UserPassword("ann", "«canary»")'],
  ['login.js', "page.fill('#password', '«canary»');\npage.getByLabel('Password').fill('«canary»');"],
  ['Keys.java', 'keyStore.load(in, "«canary»".toCharArray());'],
  ['Seed.cs', 'using Auth;\nawait userManager.CreateAsync(user, "«canary»");'],
  ['sms.py', 'auth = Client("AC1", "«canary1a2b3c4d5e6f7g8h9i0j»")'],
  ['app.log', 'INFO connecting with password=«canary» user=a\n'],
  ['setup.rst', 'Password: «canary»\n'],
  ['users.ldif', 'dn: cn=a\nuserPassword: «canary»\n'],
  ['login.rb', "fill_in 'Password', with: '«canary»'"],
  ['export.sql', "Insert into USERS (NAME,PASSWORD) values ('ann','«canary»');"],
  ['seed.sql', "INSERT INTO users (name, password) values ('ann', '«canary»');"],
  ['Caddyfile', 'tls {\n\tdns cloudflare «canary»\n\tdns other «canary-Zk3xQ9vB7mWp2LrT8»\n}'],
  [
    'Caddyfile.prod',
    'basicauth /a/* {\n\tann «JDJhJDE0JGcanary4bUx3Tk9aQ2Vz»\n\tbo «$2a$14$canary.0123456789abcdefgh»\n}',
  ],
  ['site.caddy', 'basicauth /admin ann «canary»\n# header_up X-Key "«canary-4f9a0c7e1b3d5a8f2c6e»"'],
  ['nginx/sites-available/shop', 'if ($http_x_from != "«canary-4f9a0c7e1b3d5a8f2c6e»") { return 403; }'],
  ['.htaccess', 'SetEnv MAPS «canary-Zk3xQ9vB7mWp2LrT8»\r\nSetEnv DB_PASSWORD "«canary»"\r\n'],
  ['haproxy.cfg', '  stats auth admin:«canary»\n  user ann insecure-password «canary» groups a\n'],
  ['.fetchmailrc', 'poll mail.test user "ann" password "«canary»" ssl'],
  ['router.cfg', 'username ann privilege 15 password 0 «canary»\nenable secret «canary»\n'],
  ['snmpd.conf.j2', 'rocommunity «canary» 10.0.0.0/8'],
  ['ipsec.secrets', '10.0.0.1 %any : PSK "«canary»"'],
  ['postfix/sasl_passwd', '[mail.test]:587 ann:«canary»'],
  ['ppp/chap-secrets', 'ann * «canary» *'],
  ['config.py', 'CSRF_SESSION_KEY = "«canary»"\nclient_secret = Some("«canary»")\nSALT = "«canary»"'],
  ['Dockerfile', 'ENV MAPS_KEY=«canary»\nENV SETUP_ADMIN_PWD=«canary»'],
  ['run.js', 'const env = { SHOP_PASSWORD: "«canary»" };'],
  ['odd.js', 'vault.remember(Fields.password, 3, "«canary42»");\ncheck("«canary42!»", user.password);'],
  ['start.js', 'analytics.load("«canaryZk3xQ9vB7mWp2LrT8»");'],
  ['app.yml', 'maps: «canaryZk3xQ9vB7mWp2LrT8»\n'],
  ['login.html', '<input type="password" class="wide" value="«canary»">'],
  ['long.py', "SIGNING_KEY = (\n  '«canary»'\n  '«canary»'\n)\nSECRET_KEY = '«canary$(k3%9j!x5-_u7z)9l7$h3b1q8w2e)»'"],
  ['README.md', '- Password：«canary»\n'],
  ['dev.js', 'const password = isDev ? "«canary»" : read();\n// password: «canary»'],
  ['run.sh', 'DB_PASSWORD=«canary.word» ./serve'],
  ['help.html', '<p>Demo password: <code>«canary»</code></p>'],
  ['feed.js', 'const feed = "https://ann:«canary»@shop.test/feed";'],
  ['README.md', '用户名是ann，密码是«canary»。\n'],
  ['login.bru', 'body {\n  password: «canary»\n}\n'],
  ['README.md', 'The default password is «canary».\nThe password was changed to `«canary»`.\n'],
  ['README.md', 'Email: ann@shop.test Password: «canary»\n\nLog in with `admin` / `«canary»`.\n'],
  ['README.md', 'Use the "demo" login with "«canary»" password.\n\n```\nPASSWORD=«canary» ./run\n```\n'],
  ['README.md', '| Name | Meaning | Default |\n| - | - | - |\n| `DB_PASSWORD` | What it says | `«canary»` |\n'],
  ['README.md', '默认密码：«canary»\n'],
  ['all.yml', 'passwords:\n  ann: «canary»\n  bo: "«canary»"\nregion: north1a2\n'],
  ['values.yaml', 'users:\n  admin: «canary42!»\napiKeys:\n- «canary42»\n'],
  ['users.ini', '[passwords]\nann = «canary»\n\n[server]\nregion = north\n'],
  ['users.tf', 'passwords = {\n  ann = "«canary42»"\n  bo  = "«canary43»"\n}'],
  ['users.js', `const passwords = {\n${'  ann: "«canary42»",\n'.repeat(40)}};`],
  ['stack.yml', 'DBPassword:\n  Type: String\n  NoEcho: true\n  Default: «canary»\n'],
  ['stack.json', '[{"ParameterKey": "DBPassword",\n  "ParameterValue": "«canary»"}]'],
  ['main.tf', 'name  = "/db/password"\n  type  = "SecureString"\n  value = "«canary»"\n'],
  ['sync.pl', 'my $password = q{«canary42»};\nmy $secret = qq(«canary42»);'],
  ['seed.rb', 'API_SECRET = %q(«canary42»)'],
  ['auth.lua', 'local password = [[«canary42»]]'],
  ['db.cpp', 'auto password = R"(«canary»)";'],
  ['find.sh', 'ldapsearch -x \\\n  -D cn=a \\\n  -w «canary» -b dc=a\nrabbitmqctl add_user ann «canary»'],
  ['load.sh', 'sqlplus ann/«canary»@orcl\nlftp -u ann,«canary» host\nzip -P «canary» a.zip a'],
  ['make.sh', 'kubectl create secret generic a --from-literal=user=ann --from-literal=db=«canary»'],
  ['compose.yml', 'test: ["CMD", "redis-cli", "-a", "«canary»", "ping"]\nNEO4J_AUTH: «neo4j/canary»'],
  ['compose.yml', 'environment:\n  - BASIC_AUTH_USERS=«ann:canary»'],
  ['db.py', 'A = "postgres://app:«p@canary»@db/a"\nB = "mongodb://app:«ab/canary»@db/a"'],
  ['redis.conf', 'user app on >«canary» ~* +@all\nsentinel auth-pass main «canary»'],
  ['conf.py', 'INI = """\n[db]\nuser = shop\npassword = «canary»\n"""'],
  ['Conf.java', 'String conf = """\n  db.password=«canary»\n  """;'],
  ['Conf.cs', 'var db = @"Server=a;\n  Password=«canary»;\n";'],
  ['conf.go', 'const conf = `\napi_key: «canary»\n`'],
  ['users.py', 'USERS = {"admin": "«canary42!»", "ops": "«canary43!»"}'],
  ['plain.lua', 'local password = [[«canary»]]'],
  ['Old.java', '// old login: admin / «canary42»'],
  ['hook.js', 'app.post("/webhook/«canaryZk3xQ9vB7mWp2LrT8»", take);'],
  ['node.js', 'fetch("https://eth.node.test/v2/«canary-Zk3xQ9vB7mWp2LrT8y4N»");'],
  ['cron.sh', 'curl https://hc-ping.com/«4f9a0c7e-1b3d-5a8f-2c6e-4f9a0c7e1b3d»/start'],
  ['pool.py', `KEYS = [\n${Array.from({ length: 20 }, (_, at) => `  "«canary${at}Zk3xQ9vB7mWp2LrT8»",\n`).join('')}]`],
  ['wifi.ino', 'WiFi.begin("home", "«canary»");'],
  ['send.py', 'FTP("host", "ann", "«canary»")'],
  ['mqtt.py', 'client.username_pw_set("ann", "«canary»")'],
  ['mail.py', 'server.login("ann@shop.test", "«cana ryab cdef ghij»")'],
  ['wallet.js', `const mnemonic = "«${'canary '.repeat(11)}end»";`],
  ['conf.php', '$keyphrase = "«canary»";'],
  ['ldap.md', 'Run:\n\n    ldapsearch -D cn=a -w «canary»\n'],
  ['clients.py', 'API_KEYS = [\r\n  "«canary42»",\r\n]\r\nTOKENS = {\n  "ann": "«canary43»",\n}'],
  ['slapd.conf', 'syncrepl rid=1\n  credentials=«canary»\n'],
];

test.each(SECRETS)("%s: the letter case of a file's name does not count", (path, marked) => {
  for (const spelt of [path.toUpperCase(), path.toLowerCase()]) {
    const text = marked.replace(/[«»]/g, '');
    expect(masked(spelt, text), spelt).toBe(marked.replace(/«.*?»/g, '***'));
    expect(snapshotOf([[spelt, Buffer.from(text)]]).postings(termKey('canary')), spelt).toEqual([]);
  }
});

test('a token with no name is masked, whichever signs were drawn for it', () => {
  const drawn = Array.from({ length: 300 }, (_, at) => createHash('sha256').update(`${at}`).digest());
  const tokens = drawn.flatMap((bytes) => [bytes.toString('base64url', 0, 30), bytes.toString('hex', 0, 16)]);
  expect(tokens.filter((token) => masked('Caddyfile', `dns other ${token}`).includes(token))).toEqual([]);
});

test.each(SECRETS)('%s: a secret is masked and stays out of the index', (path, marked) => {
  const text = marked.replace(/[«»]/g, '');
  expect(masked(path, text)).toBe(marked.replace(/«.*?»/g, '***'));
  const snapshot = snapshotOf([[path, Buffer.from(text)]]);
  expect(findLiteral(snapshot, marked.match(/«(.*?)»/)![1]).total).toBe(0);
  // A line that holds a secret can be found by the rest of it.
  for (const quote of ['"', "'"]) expect(JSON.stringify(findLiteral(snapshot, quote).lines)).not.toContain('canary');
  expect(snapshot.postings(termKey('canary'))).toEqual([]);
  expect(snapshot.filesWithTerms([{ letters: Buffer.from('anar'), isStart: false, isEnd: false }])).toEqual([]);
  // Of a long file, only parts are tried at first. One that is a single value is never long.
  const padding = /^«.*»$/.test(marked.trim()) ? '' : 'plain\n'.repeat(1000);
  const long = snapshotOf([[path, Buffer.from(`${path.endsWith('sv') ? '' : padding}${text}\n${padding}`)]]);
  expect(long.postings(termKey('canary'))).toEqual([]);
});

test.each([
  [
    'a.c',
    'char *names[] = { "V4L2_COLORSPACE_SMPTE170M", "ReadEDIDFromHWAssistedI2C", "EtherStatsPkts65to127Octets" };',
  ],
  ['a.dts', 'compatible = "tq,imx6ull-tqma6ull2l-mba6ulx", "ampire,am-1280800n3tzqw-t00h";'],
  ['a.c', 'dev_err(dev, "wrong password = 0x%08x\\n", password);'],
  ['form.py', 'password = request.form["password"]\nPASSWORD = "password"\nif password == "x": f("password", "email")'],
  ['errors.ts', 'const WRONG_PASSWORD = "That is not right"; const key = "Enter"; token = "identifier";'],
  ['keys.ts', 'const key = "getUserIdByNameAndRole";'],
  ['oauth.yaml', "api_key: '%env(API_KEY)%'\nprivate_key: '%kernel.dir%/a.key'\nurlAccessToken: https://a.test/token"],
  ['net.c', 'x = sk_buff_head_init_all(sk);'],
  ['database.yml', 'password: <%= ENV["PW"] %>\ntoken: ${TOKEN}\npassword_file: /run/pw\nkey: name\nsecret: true'],
  ['config/locales/en.yml', 'en:\n  password: Passphrase\n'],
  ['README.md', 'The password: anything you like. Connect to postgres://user:password@host.'],
  ['url.js', 'get("/login?user=" + user + "&password=" + password + "&token=%s")'],
  ['notes.yml', 'help: >\n  password resets are sent by mail\n'],
  ['run.sh', 'mysql -u root -p app\nDB_PASSWORD=$1\nTOKEN=$(cat file)'],
  ['read.py', 'password = config.get("db", "pw")\nsecret = args.secret or read("vault")\nlogin(user, "saml")'],
  ['auth.ts', 'const password = given ?? "";\nconst apiKey = {\n  header: "x",\n};\nif (password === "reset") f();'],
  ['compose.yml', 'secrets:\n  - db_password\npassword:\n  min: 8\n'],
  ['routes.rb', 'get "/login/forgot_password" => "login#forgot"\nRESET_PASSWORD = "auth/reset-password"'],
  ['web.php', "<?php Route::put('password', 'Account@update');"],
  ['words.csv', 'token,tag\nhouse,noun\npassword,Passwort\n'],
  [
    'setup.md',
    '| Name | Password |\n| - | - |\n| DB_PASSWORD | Required |\n\nPassword: the one you chose\npassword: given,\n',
  ],
  ['add.sql', 'INSERT INTO users (name, password) VALUES ($1, $2), (:name, NULL);'],
  [
    'Caddyfile',
    'dns cloudflare {env.CF_API_TOKEN}\nbasic_auth /a bcrypt {\nreverse_proxy d1a2b3c4d5e6f7g8.cdn.test:443',
  ],
  ['nginx.conf', 'ssl_ciphers ECDHE-ECDSA-AES128-GCM-SHA256:TLS_AES_256_GCM_SHA384;\nroot /srv/a1b2c3d4e5f6a7b8/www;'],
  ['build.conf', 'commit 4f9a0c7e1b3d5a8f2c6e4f9a0c7e1b3d5a8f2c6e\nSSLProxyCheckPeerNameOfEachHost on'],
  ['keys.js', 'const SESSION_KEY = "user_session", TOKEN_KEY = "access";\nclick.option("--password", "-p");'],
  ['hashes.js', 'const sha256 = "4f9a0c7e1b3d5a8f2c6e4f9a0c7e1b3d", format = "VK_FORMAT_R8G8B8A8_UNORM";'],
  ['vectors.js', Array.from({ length: 20 }, (_, at) => `"${createHash('md5').update(`${at}`).digest('hex')}"`).join()],
  ['Decoder.java', 'decode(binary("4b00700529c0c265976b8202cba9ff00676d"));'],
  ['yarn.lock', '"auth-token@^6.0.0":\n  resolved Zk3xQ9vB7mWp2LrT8Zk3xQ9vB\n'],
  [
    'README.md',
    'Set the password in `DB_PASSWORD`. The default password is disabled.\nSee docs/a1b2c3d4e5f6a7b8c9d0.png',
  ],
  ['i18n/translations/de-DE.ts', 'export default { "signin.password": "Passwort" };'],
  ['main.tf', 'resource "random_password" "db" {\n  subnet = "subnet-0a1b2c3d4e5f6a7b8"\n}'],
  ['app.yml', 'uri: http://auth-service:5000/oauth/token\nweb: http://localhost:3000/@ann\n'],
  ['app.yml', 'passwords:\n  min_length: 12\n  algorithm: bcrypt\nusers:\n  - ann2024\n  - name: bo2024\n'],
  ['run.sh', 'echo "${DB_PASSWORD:+given}"\nSECRET=`openssl rand -hex 32`\napk add sshpass && \\\n  mkdir -p /a'],
  ['_helpers.tpl', '{{ .Values.secret.password | b64enc }}'],
  ['conf.php', '$who_sets_password = "manager"; $types = ["sk-ecdsa-sha2-nistp256@openssh.com"];'],
  ['user.py', 'HELP = """\nSets it.\n"""\npassword = given\nq = """\nUPDATE a SET\npassword = :pw\n"""'],
  ['routes.rb', 'devise_for :users, controllers: { passwords: "users/passwords" }'],
  ['sign.py', "hmac.new(pepper.encode('utf-8'), a)\nfor name in ('HOSTS', 'SECRET_KEY', 'REDIS'): f()"],
  ['agent.rb', "path(secret: ':secret')\noptions = { 'api_key' => 'YOUR_API_KEY' }"],
  ['Dockerfile', 'RUN echo ann ALL=NOPASSWD:ALL > /etc/sudoers'],
  ['links.js', 'open("https://docs.test/d/Zk3xQ9vB7mWp2LrT8y4NaQ7/edit", "/api/v1/getUserByNameAndRole");'],
  ['sums.py', "sha256=(\n  '4f9a0c7e1b3d5a8f2c6e4f9a0c7e1b3d'\n  '5a8f2c6e4f9a0c7e1b3d4f9a0c7e1b3d'\n)"],
  ['bin/token', '#!/bin/sh\nexec issue "$@"\n'],
])('%s: what only speaks of secrets is left alone', (path, text) => {
  expect(masked(path, text)).toBe(text);
});

test.each(['a.js', 'a.md', 'a.yml'])('%s: a long line takes no long time', (path) => {
  for (const unit of ['1', 'a_', 'a1', ' ', '"', 'key', '_admin', 'password=', '"admin": "a",', 'mysql ', '://a:'])
    expect(masked(path, `password${unit.repeat(200_000 / unit.length)}\nend`)).toMatch(/\nend$/);
});

test('a key inside code keeps its lines', () => {
  const body = 'A'.repeat(64);
  expect(masked('a.go', `k := \`-----BEGIN PRIVATE KEY-----\n${body}\n${body}\n-----END PRIVATE KEY-----\``)).toBe(
    'k := `-----BEGIN PRIVATE KEY-----\n***\n***\n-----END PRIVATE KEY-----`',
  );
  const code = `k := \`\n-----BEGIN PRIVATE KEY-----\n${body}/canary\n-----END PRIVATE KEY-----\n\``;
  expect(snapshotOf([['a.go', Buffer.from(code)]]).postings(termKey('canary'))).toEqual([]);
});

test('a route shows no secret that its path is made of', () => {
  const text =
    "const app = require('express')();\nconst BOT_TOKEN = 'canary';\napp.post('/in/' + BOT_TOKEN, () => {});";
  expect(findRoutes(snapshotOf([['bot.js', Buffer.from(text)]]), {}).routes).toMatchObject([
    { path: '/in/?', sure: false },
  ]);
});
