"""Model-written forms in which agents paste secrets. § stands for the secret."""


def lines(text):
    return [line.replace("⏎", "\n") for line in text.strip().split("\n")]


IN_CODE = lines(r"""
curl -u rin:§ https://api.pond.dev
curl -sS -X POST \⏎  --user 'rin:§' \⏎  https://api.pond.dev
curl -su "rin:§" pond.dev
curl -H "Authorization: §"
curl -H 'X-Auth-Token: §' pond.dev
curl -H "PRIVATE-TOKEN: §" pond.dev
curl -b "theme=dark; sid=§" pond.dev
curl -d "user=rin&password=§&next=1" pond.dev
http -a rin:§ pond.dev
wget --http-password=§ pond.dev
mysql -uroot -p§ db
mysqldump -h db -u root -p'§' shop
sshpass -p § ssh -p 22 pond
sshpass -p'§' scp a b
docker login -u rin -p § registry.pond.dev
az login --service-principal -u app -p § --tenant t
redis-cli -h cache -a § ping
sqlcmd -S db -U sa -P '§'
ldapsearch -x -D cn=admin -w § -b dc=pond
smbclient //nas/share -U rin%§
zip -P § out.zip a.txt
7z a -p§ out.7z
htpasswd -bc .htpasswd rin §
openssl pkcs12 -export -passout pass:§
echo § | docker login --password-stdin
echo 'rin:§' | chpasswd
echo "§" | sudo -S apt update
keytool -storepass § -list
tool --password § --verbose
tool --token §
tool --api-key=§
tool --client-secret "§"
tool -Password '§'
java -Ddb.password=§ -jar a.jar
kubectl create secret generic db --from-literal=password=§
aws configure set aws_secret_access_key §
aws ssm put-parameter --name /prod/db/password --value §
gh secret set DEPLOY_TOKEN --body §
npm config set //registry.pond.dev/:_authToken §
PGPASSWORD=§ psql
$env:API_KEY = "§"
setx API_TOKEN §
ENV DB_PASSWORD §
OPENAI_API_KEY_2=§
JWT_SECRET_PROD=§
DB_PASSWORD_REPLICA=§
SMTP_PASS=§
ADMIN_PW=§
REDISCLI_AUTH=§
API_KEYS=§
: ${DB_PASSWORD:-§}
Cookie: sessionid=§
Cookie: lang=en; _pond=§; theme=dark
Set-Cookie: id=§; Path=/; Max-Age=3600
machine pond.dev login rin password §
machine pond.dev⏎  login rin⏎  password §
requirepass §
psk="§"
postgres://u:§@db/x
mongodb+srv://rin:§@cluster.example.net/db
root:§@tcp(db:3306)/x
Server=db;User Id=sa;Password=§;Encrypt=true
host=db user=rin password=§ dbname=x
jdbc:mysql://db/x?user=rin&password=§
sqlplus rin/§@orcl
DefaultEndpointsProtocol=https;AccountKey=§;EndpointSuffix=core
CREATE USER rin IDENTIFIED BY '§';
ALTER ROLE rin WITH PASSWORD '§';
api_key: str = "§"
password: SecretStr = SecretStr("§")
const API_KEY: &str = "§";
private apiKey?: string = '§';
var dbPassword string = "§"
token := "§"
char password[] = "§";
#define WIFI_PASSWORD "§"
SECRET_KEY = b'§'
basicAuth: 'rin:§'
auth=("rin", "§")
os.getenv("DB_PASSWORD", "§")
define('DB_PASSWORD', '§');
config.setPassword("§");
const key = process.env.API_KEY || "§";
headers["X-Api-Key"] = "§"
{ user: 'rin', pass: '§' }
'password' => '§',
{"name":"DB_PASSWORD","value":"§"}
{"value": "§", "name": "DB_PASSWORD"}
{⏎  "Name": "/prod/api_key",⏎  "Type": "SecureString",⏎  "Value": "§"⏎}
ParameterKey=DBPassword,ParameterValue=§
- name: DB_PASSWORD⏎  value: §
- key: API_TOKEN⏎  value: "§"
name  = "db_password"⏎value = "§"
variable "db_password" {⏎  type    = string⏎  default = "§"⏎}
password: >-⏎  §
<password>§</password>
<wsse:Password Type="text">§</wsse:Password>
<ApiKey><![CDATA[§]]></ApiKey>
<add key="ClearTextPassword" value="§" />
<property><name>db.password</name><value>§</value></property>
<key>APIKey</key>⏎<string>§</string>
| password | § |
Enter password for rin: §
パスワード：§
ＡＰＩキー＝§
pg_dump "postgresql://app:§@db.internal:5432/app?sslmode=require"
amqps://guest:§@mq.internal/vhost
git clone https://oauth2:§@gitlab.internal/a/b.git
docker run -e MYSQL_ROOT_PASSWORD=§ -d mysql:8
helm install db bitnami/postgresql --set auth.postgresPassword=§
terraform apply -var 'db_password=§'
vault login token=§
mongosh --username rin --password §
mosquitto_pub -h b -u rin -P § -t x
nmcli dev wifi connect Home password §
net user rin § /add
gpg --batch --passphrase § -d a.gpg
ssh-keygen -t ed25519 -N '§' -f id
twine upload -u __token__ -p §
ngrok config add-authtoken §
cloudflared tunnel run --token §
set -x OPENAI_API_KEY §
heroku config:set SESSION_SECRET=§
curl --oauth2-bearer § https://a.internal
curl --cookie "auth_token=§" a.internal
x-goog-api-key: §
Ocp-Apim-Subscription-Key: §
spring.datasource.password=§
spring.security.oauth2.client.registration.g.client-secret: §
val apiKey: String = "§"
static final String DB_PASSWORD = "§";
let token: Option<&str> = Some("§");
os.environ["HF_TOKEN"] = "§"
client = Client(api_key="§")
smtp.login("rin", "§")
{:password "§"}
:password => "§"
password = '''§'''
{\"refresh_token\":\"§\"}
{"key": "SLACK_SIGNING_SECRET", "value": "§", "enabled": true}
- { name: REDIS_PASSWORD, value: § }
environment:⏎  - POSTGRES_PASSWORD=§
<input type="password" name="password" value="§">
<user username="rin" password="§" roles="x"/>
<Parameter name="apiToken">§</Parameter>
<string name="api_key">§</string>
PrivateKey = §
wpa_passphrase=§
db.internal:5432:app:rin:§
GET /cb?code=1&client_secret=§ HTTP/1.1
WEBHOOK_SECRET_V2="§"
masterauth §
AUTH_TOKEN_STAGING: §
export BASIC_AUTH=rin:§
Username: rin  Password: §
lftp -u rin,§ ftp.pond.dev
etcdctl --user root:§ get a
redis-cli AUTH §
vault login §
rabbitmqctl add_user rin §
mc alias set store https://s3.pond.dev rin §
mysqladmin -u root password '§'
curl -H 'Authorization: Bearer §' pond.dev
Enter passphrase for key 'id_ed25519': §
user,password⏎rin,§
"site","password"⏎"Pond, the","§"
NAME    PASSWORD⏎rin     §⏎kai     §
user | passwd⏎-----+-------⏎rin  | §⏎(1 row)
""")
IN_PROSE = lines(r"""
**Password:** §
**Password**: `§`
- **API key (prod):** §
*Client secret*: §
Wi-Fi password: §
The password is `§`.
I set the admin password to § today.
Run `tool --token §` first.
<password>§</password>
https://pond.dev/hook?api_key=§&page=2
[report](https://pond.dev/r?access_token=§)
| Name | Value |⏎|---|---|⏎| DB_PASSWORD | § |
| User | Password |⏎|---|---|⏎| rin | `§` |
| Name | Type | Value |⏎|---|---|---|⏎| **API key** | text | § |
| 項目 | 値 |⏎|---|---|⏎| パスワード | § |
Password:⏎⏎```⏎§⏎```
## API key⏎⏎§
- Password⏎  - §
APIキー：§
アクセストークン＝§
**パスワード**：§
管理者パスワード（本番）：§
【パスワード】§
パスワードは§です。
パスワードは「§」です。
秘密鍵：§
シークレットキー: §
- **DB password** — `§`
> **Token:** §
1. Root password: **§**
Login: rin / Password: §
New API key → §
| Service | Login | Secret |⏎|:--|:--|:--|⏎| NAS | rin | § |
| Variable | Value | Notes |⏎|-|-|-|⏎| `STRIPE_SECRET_KEY` | `§` | live |
Password⏎: §
__Passphrase__: §
<b>Password</b>: <code>§</code>
初期パスワード：§
・ＰＷ：§
APIトークン　：　§
暗証番号＝§
Wi-Fiのパスワードを§に変更した。
クライアントシークレット：`§`
Credentials: rin / §
**Grafana login:** `admin` / `§`
I logged in with rin / § and it worked.
ログイン情報：rin／§
ID/パス：rin / §
ユーザー：rin　パス：§
The password for the staging database is §.
Password reset to § by the admin.
Use `§` as the password.
She gave me the wifi key: §
Passwort: §
mot de passe : §
密码：§
Пароль: §
""")
HARMLESS = lines(r"""
mysql -u root -p shop
mysql -h db -P3306 -p
docker run --name mysql -p3306:3306 mysql
ssh -p 2222 pond && mkdir -p a1/b2
docker run -u 1000:1000 app
curl -u "$USER:$PASSWORD" pond.dev
curl -u user:password pond.dev
curl -u rin:<password> pond.dev
sshpass -p "$SSH_PASS" ssh pond
tool --password-file /run/secrets/db1
tool --token $GITHUB_TOKEN --max-tokens 4096
tool --token ${{ secrets.TOKEN }}
tool --password "$(cat pw.txt)"
Use the --password option, or the --token flag.
Pass it with --password instead.
The password is stored in the vault.
The password is SHA-256 hashed, and the token is base64-encoded.
Run docker login with the -p flag.
password_min_length: 12
PASSWORD_RESET_TIMEOUT=259200
TOKEN_BUDGET=200000
token_url: https://pond.dev/oauth2/token
secretName: tls-cert-2026
tokenizer: cl100k_base
tokens: 128k-200k
api_key: str = Field(default=None)
api_key: Optional[str] = None
password = getpass("Password: ")
password = request.form["password"]
password = $dbPassword;
api_key=example-api-key
API_KEY=YOUR_API_KEY_HERE
API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
GITHUB_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
ANTHROPIC_API_KEY=sk-ant-api03-your-key-here
PASSWORD=change-me
<password>${env.PASSWORD}</password>
- name: DB_PASSWORD⏎  valueFrom:⏎    secretKeyRef:⏎      key: password
{"name": "max_tokens", "value": "100000"}
Cookie: theme=dark; lang=en-US
session_id: 550e8400-e29b-41d4-a716-446655440000
cache_key=9f86d081884c7d659a2feaa0c55ad015
author: rin2026x
bypass=level2check
pass: 120, fail: 0
http://localhost:5173/@vite/client
https://pond.dev:8443/users/@rin
| User | Password | Notes |⏎|---|---|---|⏎| rin | required | none |
| Name | Meaning |⏎|---|---|⏎| password | The account's password |
| Model | Token limit |⏎|---|---|⏎| gpt-4o-mini | 128000 |
## Password⏎⏎Rotated.
パスワード：8文字以上
パスワードは設定済みです。
トークン数：128000
キーワード：python3-venv
rin@example.com, rin@mail.example.org, rin@pond.test and rin@pond.invalid
192.0.2.1, 198.51.100.7, 203.0.113.9 and 2001:db8::1
/home/user/a, /home/runner/work, /Users/yourname/b and C:\Users\Username\c
export OPENAI_API_KEY="$(op read op://vault/item/key)"
password: !secret wifi_password
DB_PASSWORD=${DB_PASSWORD:?missing}
apiKey: process.env.OPENAI_API_KEY,
Authorization: Bearer <access-token>
Authorization: Bearer {token}
token = tokens[i + 1]
max_output_tokens: 8192
Key insight: 3x faster with gpt-4o
The key is v2-compatible.
The secret is patience.
Token usage: 1,234,567 (12.5k/min)
Auth: OAuth2 with PKCE
Password: (not set)
password_hash = bcrypt.hashpw(pw, salt)
ssh-keygen -p -f ~/.ssh/id_ed25519
zip -r out.zip dir1 && cp -p a1 b2
tests pass: 42/42
| Token | Count |⏎|-|-|⏎| input | 120000 |
| Key | Action |⏎|-|-|⏎| Ctrl+K | search |
Reset your password at https://pond.dev/reset2
トークン：約1200
APIキーは環境変数OPENAI_API_KEYに入れる。
APIキーは.envに置く
mysql://user:pass@localhost:3306/db
tls_secret: my-app-tls
--token=TOKEN
--password PASSWORD
vault login failed
The passphrase is limited to 1024 bytes.
It takes `password`, `salt` and `rounds`.
Login: Google / GitHub
Account: rin/pond-v2
Credentials: none / not needed
パス：src/v2/main.py
パス：notes2.md
バイパス：route66
テストはパス：12件
Argon2id is the password hash.
The password for the database is stored in Vault.
git push -u origin feat2:feat2
model,tokens⏎gpt-4o-mini,128000
NAME    SECRET⏎web     tls-cert-2026
""")
