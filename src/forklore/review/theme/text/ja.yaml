review_banner: 検討用サイト
review_warning: 非公開の内容を含みます。公開しないでください。
inbox: 受信箱
names: 名前
masks: 伏せ字
next_build: 次のビルド
problems: 問題
journal: 日誌
recall: 想起

lists: 一覧
list_todo: 未確認
list_broken: エラー
list_held: 保留中
list_edited: 承認後に編集
list_grown: 続きあり
list_waiting: 承認待ち
list_marked: 新たに公開
list_unmarked: 印なし
list_public: 公開中
list_approved: 承認済み
list_declined: 見送り
list_withdrawn: 取り下げ済み
list_private: 非公開の印
list_all: すべて
all_clear: 確認が必要なものはありません。
not_shown: 記事が表示されていないため、そのキーでは何もしていません。
unopened: このうち {n} 件は、このページでまだ開いていません。読まずに承認しますか。
gone: この記事はもうありません。ファイルが削除・改名されたか、書き換えられました。
public_help: 次の公開ビルドに入る記事です。ビルド済みのサイトとの差は「次のビルド」で見られます。
needs_serve: forklore serve を実行すると、絞り込みや、キーとボタンでの判断ができます。
rest_in_serve: 残りの {n} 件は forklore serve か forklore list で見られます。
show_more: さらに表示（残り {n} 件）
open_one: 記事を選ぶか、j を押してください。? でキーの一覧が出ます。
filters: フォルダ・書き手・日付
filter_words: 語で絞り込む
filter_folder: フォルダ・ファイル
filter_since: 開始日
filter_until: 終了日
select: 選択
select_all: 表示中のすべてを選択
selected: "{n} 件を選択中"
next_entry: 次へ
toggle_preview: 原文／公開時
and_more: ほか {n} 件
problem_count: 問題 {n} 件
problem_places: "{n} か所"
about_privacy: プライバシーに関わる可能性
blocked: このエラーのため、公開サイトをビルドできません。
stopped: ビルドが止まっているため、表示が古い可能性があります。取り下げはできますが、直すまでビルド済みのサイトは変わりません。

is_public: 公開
is_private: 非公開
error: エラー
on_line: "{n} 行目"
why_held: 疑わしい箇所があり、保留中です
why_marked: 公開の印があります
why_approved: 承認済みです
why_waiting: 公開の印があり、承認待ちです
why_edited: 承認後に編集されました
why_withdrawn: 取り下げ済みです
why_declined: 見送りました
why_unmarked: 公開の印がありません
why_private: 非公開の印があります
why_broken: エラーのため保留しています
in_part: 一部の節のみ
grown: 節を選んだ後に書き足されました
address: 公開先
future_address: 公開する場合の場所
introduction: "{n} 個の節があるファイルの前書き"
since_approval: 承認後の変更
cut_fits: 省略
cut_misfits: この省略は本文と合わなくなりました
original: 原文
as_public: 公開時の見え方
hidden_by: 伏せた規則
private_passage: 非公開
cut_passage: 省略
not_approved: 未承認
compacted: ここで文脈が圧縮されました
folds: 思考とツール（公開されません、{n} 件）

desk: 判断
approve: 承認
approve_anyway: それでも承認
approve_sections: "{n} 節を承認"
approve_part: 全体を承認
jump: 節へ移動…
publish_section: この節を公開
ticks_lost: 選んでいた節が変更されたため、選択を外しました。
publish_sections: この節と、下位の {n} 節を公開
publish_introduction: 最初の見出しより前を公開
decline: 見送る
withdraw: 取り下げ
withdraw_sections: "{n} 件すべて取り下げ"
withdraw_alone: 前書きだけ取り下げ
undo: 元に戻す
hide: 伏せる
replace: 置き換え
keep: 残す
allow: 許可
cut: 省く
restore: 戻す
cancel: やめる
close: 閉じる
text_to_hide: すべての記事で伏せる語
replacement: 代わりに表示する語
text_to_cut: この記事から省く箇所
cut_help: 箇所を入力するか、その中の語を入力して ↓ と Enter で文を選びます。元のファイルは変わりません。
changed: 開いた後で、この記事が変更されました。
reread: 読み直しました（y）
working: 処理中…
no_answer: サーバーから応答がなく、実行されていない可能性があります。forklore serve は動いていますか。
restarted: サーバーが再起動されたため、実行されませんでした。もう一度操作してください。
no_server: サーバーが止まっています。forklore serve を再び実行すると、このまま続けられます。

keys: キー
key_move: 次の行・前の行
key_approve: 開いている記事（または選んだ節）を承認
key_decline: 見送る
key_withdraw: 取り下げ
key_undo: 直前の判断を元に戻す
key_sections: 次の節・前の節・その節を選ぶ
key_skip: 同じく（下位の節を飛ばす）
key_cut: 選択箇所を省く（または文を選ぶ）
key_hide: 選択箇所（または入力した語）を伏せる・置き換える
key_name: 開いている記事の、未判断の名前を判断する
key_preview: 公開時の見え方だけにする・戻す
key_select: この行を選択・すべて選択
key_many: 選択した行を承認・見送り・取り下げ
key_filter: 語で絞り込む
key_names: 名前のページで、伏せる・置き換え・残す
key_go: 受信箱・名前・次のビルドへ移動

said_approve: 承認しました：{text}
said_decline: 見送りました：{text}
said_withdraw: 取り下げました：{text}
said_cut: 省きました：{text}
said_restore: 戻しました：{text}
said_keep: 残します：{text}
said_hide: 伏せました：{text}（{n} か所）
said_allow: 許可しました：{text}（{n} か所）
said_hide_nothing: "{text} を規則に加えましたが、公開されうる記事には見つからず、何も伏せていません。"
said_hide_uncounted: "{text} を規則に加えました。調べた範囲には見つかりません。該当する箇所があれば「伏せ字」のページに出ます。"
said_hide_allowed: "{text} を規則に加えましたが、許可リストにあるため公開されたままです。"
said_hide_known: "{text} はすでに規則にあります。"
said_at_least: 少なくとも {n}
said_entries: "{n} 件"
said_unchanged: 何も変わりませんでした。
said_skipped: 個別の判断が必要なため飛ばしました：{text}
said_approve_sections: 承認しました：{text}（{n} 節のみ。残りは非公開です）
said_withdraw_sections: 取り下げました：{text}（あわせて {n} 個の節も）
said_cut_remains: アドレスや署名にも含まれています。そこは「伏せる」でしか消せません。
said_refused: 何も変更していません。{text}
said_undo: 元に戻しました。{text}
said_built: 公開サイトをビルドしました（{n} 件）。
said_not_built: 公開サイトはビルドされませんでした。{text}
refused_stale: 表示した後に記事が変更されました。読み直してください。
refused_no_introduction: この日記に前書きはありません。
refused_unlisted: このページの一覧が最新ではありませんでした。見直してからビルドしてください。
refused_private: 書き手が非公開の印を付けています。
refused_broken: エラーがあります。先に直してください。
refused_ping: ping は公開されません。
refused_never_public: このままでは公開されない記事です。
refused_not_unmarked: 公開の印があるか承認済みなので、取り下げてください。
refused_no_section: その節はもうありません。
refused_target: その記事はもうありません。
refused_cut_everything: 記事に何も残らなくなります。取り下げるか見送ってください。
refused_cut_empty: 記号だけは省けません。語も含めて選んでください。
refused_cut_private: そこは非公開の箇所で、もともと公開されません。
refused_cut_missing: この記事にその文はありません。伏せ字を含む場合は、原文のほうで選んでください。
refused_no_cut: この記事にその省略はありません。
refused_text_empty: 空か、記号だけです。
refused_text_control: 制御文字を含んでいます。
refused_text_long: 規則にするには長すぎます。文章を消すには「省く」を使ってください。
refused_keep: 名前として登録できません。
refused_replacement_unusable: 代わりの語が長すぎるか、制御文字を含んでいます。
refused_replacement_hidden: 代わりの語に、伏せる語が含まれています。
refused_replacement_elsewhere: その語の置き換えは redaction/ の別の規則で決まっています。そちらを直してください。
refused_term_in_url: その語はサイトの url に含まれていて、伏せられません。
refused_term_in_site: その語はサイト自体のページで使われています。もっと長い語句を指定してください。
refused_term_in_replacement: その語は別の規則の置き換えに含まれています。
refused_allow_term: それは登録した語です。隣の語とあわせて許可してください。
refused_undo_none: 元に戻せる判断はありません。
refused_undo_overtaken: 後の判断や編集が同じ箇所を変えています。あらためて判断してください。
done_approve: 承認しました
done_decline: 見送りました
done_withdraw: 取り下げました
done_cut: 一部を省きました
done_restore: 省略を戻しました
done_undo: 元に戻しました
done_skipped: 飛ばしました。開いて判断してください

names_help: 人を特定しうる語を、可能性の高い順に並べています。「伏せる」はすべての記事で伏せ、「残す」はそのままにします。キー：j k、h、r、e
names_help_static: 公開中・承認待ち・保留中の記事にある、人を特定しうる語です。forklore hide と forklore keep、または forklore serve のボタンで判断します。
names_of_wanted: 公開中・承認待ち・保留中の記事
names_of_all: 印のない記事も含める
names_looking: 名前を探しています。長い日誌では、初回は時間がかかります。
names_too_long: 文章が多いため、ビルドのたびには調べません。forklore names か forklore serve を使ってください。
names_rest: 可能性の低いものがあと {n} 件あります。forklore names で見られます。
names_none: 未判断の名前は見つかりませんでした。確かめるには、やはり読む必要があります。
names_elsewhere: 印のない記事は調べていません。
names_here: 未判断の名前：
name_guess: 推測のみ
name_person: 人名
name_handle: ハンドル
name_host: ホスト
name_id: ID
name_other: その他
reason_leftover: 伏せた名前の一部
reason_address: アドレスの隣
reason_honorific: 敬称の隣
reason_label: ラベルの隣

masks_help: 公開中、または公開されうる記事で伏せられている箇所です。誤って伏せられたものは、許可すると表示されます。
masks_none: 伏せられている箇所はありません。
masks_term: 登録した語なので、それを含む長い句だけを許可できます。
masks_long: 長すぎるため、許可できません。
masks_edge: 伏せる範囲が文字の外まで及ぶため、これだけでは許可できません。
masks_rest: この規則が伏せている、ほかの語：{n} 件

next_help: 次の公開ビルドで out/public がどう変わるかを示します。
next_first: 公開サイトはまだありません。
next_same: 公開サイトは最新です
next_pending: 未ビルドの変更 {n} 件
next_some: 公開サイトのビルドが必要です
next_unknown: 公開サイトと比較中…
next_blocked: 公開ビルドが止まっています
next_added: 追加
next_changed: 変更
next_removed: 削除
next_others: あわせて変わる一覧・フィードなど：{n} 件
next_command: forklore build、または forklore serve のボタンでビルドします。
build: 公開サイトをビルド
build_help: このマシンの out/public に書き出します。配信するには site/ と redaction/ をコミットするか、forklore deploy を実行してください。

recall_help: このビルドの時点で、forklore recall がエージェントに渡す内容です。
recall_key: キー
recall_date: 日時
recall_gist: 書き手の言葉
state_none: "kind: state のエントリはありません。"
state_size: 大きさ
state_characters: "{n}字"
state_budget: 上限 {n}字
state_no_budget: 上限なし
state_over: 上限超過
state_expires: 期限
state_expired: 期限切れ
state_commit: コミット
state_growth: "{time} から {n}字"
state_no_history: このファイルの履歴は git にありません。
in_public: 公開サイトでは
none_public: 公開されている記録はありません
branch_not_public: 公開サイトにこの枝はありません
title_private: "上の題はファイルにあるもので、非公開です。公開するには:"
gives_title: 題を付ける
unquoted: 引用した記録のうち {n} 件は公開サイトに出ません
said_address_reused: "公開中の枝のアドレスが変わり、元のアドレスには別の枝が出ます: {text}"
said_address_moved: "公開中の枝のアドレスが変わります: {text}"

lasting: 長期の状態の変更
lasting_short: 状態の変更
lasting_since: instructions・memory・knowledge・posterior の各層で、{time} に確認済みにしてから変わったところです。
lasting_recent: instructions・memory・knowledge・posterior の各層で、git の直近 {n} 日間に変わったところと、未コミットの変更です。
lasting_unknown: git に履歴のないファイルが {n} 件あります。一度確認済みにすると、その後の変更を表示できます。
lasting_damaged: 確認済みの記録を読めないため、代わりに git と比べています。
lasting_none: 変更はありません。
lasting_only: 確認待ちの記事はありませんが、長期の状態に変更があります。
lasting_added: 新規
lasting_edited: 編集
lasting_removed: 削除
lasting_unreadable: 読み取り不可
lasting_mark: すべて確認済みにする
lasting_harmless: 何も公開されません。
lasting_command: forklore seen を実行すると確認済みになります。何も公開されません。
said_seen: 状態の変更を確認済みにしました。
refused_unseen: 開いたあとで状態がまた変わりました。もう一度読んでください。
