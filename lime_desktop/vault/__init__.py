"""The encrypted file and its keys. The only user of SQLCipher and the keyring."""
