review_banner: 検討用サイト
review_warning: 非公開の内容を含みます。公開しないでください。
inbox: 受信箱
journal: 日誌
problems: 問題
recall: 想起
inbox_held: 保留中
held_help: 公開されるはずの記事ですが、書き手は伏せるつもりだったかもしれません。承認すると、ここに見えるとおりに公開されます。
doubt_on_line: "{n} 行目"
more_doubts: ほか {n} 件
approve_anyway: それでも承認
why_held: 疑わしい箇所があり、保留中です
inbox_waiting: 承認待ち
inbox_edited: 承認後に編集
inbox_newly_public: 新たに公開
inbox_withdrawn: 取り下げ済み
newly_public_help: 書き手の印だけで公開されています。承認すると確認済みになります。
all_clear: 確認が必要なものはありません。
unmarked_count: 印がなく、承認しないかぎり非公開の記事は {n} 件です。
see_all: "{n} 件すべてを見る"
is_public: 公開
is_private: 非公開
error: エラー
original: 原文
as_public: 公開時の見え方
compare_texts: 原文と公開時の見え方
hidden_by: 伏せた規則
private_passage: 非公開
cut_passage: 削除
not_approved: 未承認
compacted: ここで文脈が圧縮されました
folds: 思考とツール（公開されません、{n} 件）
approve: 承認
withdraw: 取り下げ
hide_word: この語を伏せる
why_marked: 公開の印があります
why_approved: 承認済みです
why_waiting: 公開の印があり、承認待ちです
why_edited: 承認後に編集されました
why_withdrawn: 取り下げ済みです
why_declined: 見送りました
why_unmarked: 公開の印がありません
why_private: 非公開の印があります
why_broken: エラーのため保留しています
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
