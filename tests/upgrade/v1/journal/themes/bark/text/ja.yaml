latest: 新しい実
greeting: ようこそ
